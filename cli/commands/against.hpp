// tabook check --against: compares the book with an earlier edition.
#pragma once

#include "cli/commands/options.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// The one that --against names, read into a workspace of its own.
Project open_old_edition(const Options& options, Workspace& own);
/// Does nothing without the flag, or if the book has errors.
void check_against(const Options& options, const Project& project, Workspace& workspace);

} // namespace tabook
