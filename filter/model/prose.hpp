// A run of text that knows where each stretch of it is written, so that an edit can find the source of any word.
#pragma once

#include "filter/base/source.hpp"

#include <functional>

namespace tabook {

struct Origin {
    std::uint32_t at = 0; // in the text
    std::uint32_t size = 0;
    Place place{};
    bool verbatim = true; // else it is one character that is written otherwise, such as `\*`, `&amp;` or `--`
    bool in_html = false; // where Markdown is not read
};

struct Text {
    std::string text;              // "\n" is a soft break
    std::vector<Origin> origins{}; // in order; what tabook has worded has none

    [[nodiscard]] Text part(std::size_t from, std::size_t size = std::string::npos) const;
    void append(const Text& more);
    /// From where its first known character is written to where its last is; or nowhere.
    [[nodiscard]] Place place() const;
    /// With each character replaced by what `change` makes of it, given the text after it.
    [[nodiscard]] Text changed(const std::function<std::string(std::string_view, std::string_view)>& change) const;
};

/// Text that stands at `place` just as it is.
Text written_text(std::string text, Place place);

} // namespace tabook
