// The YAML at the top of a source.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

struct FrontMatter {
    std::vector<Assignment> assignments{};
    Place body{}; // the Markdown that follows
};

FrontMatter read_front_matter(const Sources& sources, Place whole, Diagnostics& diagnostics);

/// `text` as a YAML string.
std::string yaml_string(std::string_view text);

} // namespace tabook
