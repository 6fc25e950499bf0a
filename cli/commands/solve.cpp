// tabook solve: whether the book can be won, how, and how often.
#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/solving.hpp"
#include "cli/output/delivery.hpp"
#include "formats/odds/verdict.hpp"

namespace tabook {

void solve(const Options& options, Workspace& workspace, Report& report) {
    const Format& format = chosen_format(options, "a report");
    const Project project = open_project(options, workspace, report);
    if (workspace.diagnostics.has_errors()) return;
    const Solved solved(project.book, options, report);
    const Job job = project.job(workspace);
    const Verdict verdict{job, solved.odds, !options.value("hero").empty()};
    add_findings(verdict, solved.solver.flow());

    const fs::path output = output_for(format, options, project.stem);
    Delivery delivery(project.inputs_and_lock());
    delivery.file(output, std::get<MakeOdds>(format.make)(verdict));
    delivery.commit();
    report.wrote(output, "odds", "for the author's eyes only");
}

} // namespace tabook
