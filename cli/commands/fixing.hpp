// tabook check --fix: applies the fixes that are sure.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"

namespace tabook {

/// The workspace is then as yet unread, and has the mended files, also after --dry-run.
void apply_fixes(const Options& options, Workspace& workspace, Report& report);

} // namespace tabook
