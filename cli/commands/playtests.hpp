// tabook merge with playtesters' saves: their comments go into the source, and the rest into the report.
#pragma once

#include "cli/commands/opening.hpp"

namespace tabook {

/// `book` names the book alone, and `project` was opened by it.
void merge_playtests(const Project& project, const std::vector<fs::path>& files, const Options& book,
                     Workspace& workspace, Report& report);

} // namespace tabook
