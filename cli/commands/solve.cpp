// tabook solve: whether the book can be won, how, and how often.
#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/solving.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/text.hpp"
#include "formats/odds/odds.hpp"

namespace tabook {

void solve(const Options& options, Workspace& workspace, Report& report) {
    const std::string format = format_among(options, "text html json", "a report");
    const Project project = open_project(options, workspace, report);
    if (workspace.diagnostics.has_errors()) return;
    const Solved solved(project.book, options, report);
    const Job job = project.job(workspace);
    const Verdict verdict{job, solved.odds, !options.value("hero").empty()};
    add_findings(verdict, solved.solver.flow());

    fs::path output = options.value("output");
    if (output.empty()) output = format == "html" ? project.stem + "-odds.html" : "-";
    Delivery delivery(project.inputs_and_lock());
    delivery.file(output, (format == "html" ? odds_html : format == "json" ? odds_json : odds_text)(verdict));
    delivery.commit();
    report.wrote(output, "odds", "for the author's eyes only");
}

} // namespace tabook
