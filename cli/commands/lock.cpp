// tabook lock: freezes today's numbers.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"

namespace tabook {

void lock(const Options& options, Workspace& workspace, Report& report) {
    const Project project = open_project(options, workspace, report);
    if (!report.blocked()) save_lock(project, project.numbers, report);
}

} // namespace tabook
