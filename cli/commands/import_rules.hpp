// tabook import --rules: gives an imported source a sheet, and turns its typed rules into rules.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

/// Loads the imported book with this source.
using LoadSource = std::function<Project(const std::string& source, Workspace&)>;

struct RuleCounts {
    std::size_t made = 0;
    std::size_t prose = 0;
};

/// Rewrites the source, which is to be saved at `path`, and warns of the rules that stay prose.
RuleCounts add_rules(std::string& source, const fs::path& path, std::string_view starter, const LoadSource& load,
                     Workspace& workspace);

} // namespace tabook
