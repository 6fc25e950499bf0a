// tabook solve: whether the book can be won, how, and how often.
#include "cli/commands/against.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/solving.hpp"
#include "cli/output/delivery.hpp"
#include "formats/odds/figures.hpp"
#include "formats/odds/verdict.hpp"

namespace tabook {

void solve(const Options& options, Workspace& workspace, Report& report) {
    const Format& format = chosen_format(options, "a report");
    const Project project = open_project(options, workspace, report);
    if (workspace.diagnostics.has_errors()) return;
    Workspace old_workspace;
    const std::optional<Project> old =
        options.has("against") ? std::optional(open_old_edition(options, old_workspace)) : std::nullopt;
    const Solved solved(project.book, options, report);
    const Job job = project.job(workspace);
    const Verdict verdict{job, solved.odds, !options.value("hero").empty()};
    add_findings(verdict, solved.solver->flow());

    const auto make = std::get<MakeOdds>(format.make);
    const auto make_with = [&](const Project& old_edition) {
        const Solved before(old_edition.book, options, report, "the old edition");
        const Job old_job = old_edition.job(old_workspace);
        const Verdict old_verdict{old_job, before.odds};
        return make({job, solved.odds, verdict.given_hero, &old_verdict});
    };
    std::string text = old ? make_with(*old) : make(verdict);
    report.record("odds", {{"low", for_json(solved.odds.chance.low)}, {"high", for_json(solved.odds.chance.high)}});
    const fs::path output = output_for(format, options, project.stem);
    Delivery delivery(project.inputs_and_lock());
    delivery.file(output, std::move(text));
    delivery.commit();
    report.wrote(output, "odds", "for the author's eyes only");
}

} // namespace tabook
