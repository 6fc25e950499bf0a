// tabook lock: freezes today's numbers.
#include "cli/commands.hpp"
#include "cli/project.hpp"

namespace tabook {

void lock(const Options& options, Report& report) {
    const Project project = load_project(options, report);
    if (!report.blocked()) save_lock(project, project.numbers, report);
}

} // namespace tabook
