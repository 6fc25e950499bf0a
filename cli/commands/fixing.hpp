// tabook check --fix: applies the fixes that are sure.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"

namespace tabook {

/// One mistake can hide another, as a heading that is text hides its section.
constexpr int rounds_of_fixing = 5;
/// One round's edit. A fix that clashes with an earlier one waits for the next. Adds a line about each to `done`.
Edit sure_fixes(const Workspace& workspace, std::vector<std::string>& done);

/// The workspace is then as yet unread, and has the mended files, also after --dry-run.
void apply_fixes(const Options& options, Workspace& workspace, Report& report);

} // namespace tabook
