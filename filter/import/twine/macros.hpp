// The code in a Twine passage, which no book can print.
#pragma once

#include "filter/import/twine/story.hpp"

namespace tabook {

struct Macro {
    std::string_view text{};
    std::string name{}; // for the author: "(set:)", "<<if>>", "$gold"
    /// The strings in quotes within it.
    std::vector<std::string> strings{};
    bool leads = false; // its last string may be a passage that it goes to or shows
    bool shows = false; // its first string is text that the reader sees
};

/// The macro that `text` begins with, if any.
std::optional<Macro> macro_at(std::string_view text, StoryFormat format, bool line_start);

} // namespace tabook
