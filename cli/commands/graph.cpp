// tabook graph: the story's map.
#include "cli/commands/commands.hpp"
#include "cli/commands/formats.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/solving.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/text.hpp"
#include "formats/map/danger.hpp"
#include "formats/odds/verdict.hpp"

namespace tabook {

void graph(const Options& options, Workspace& workspace, Report& report) {
    const Format& format = chosen_format(options, "a map");
    for (const char* flag : {"hero", "work", "memory"})
        if (options.has(flag) && !options.has("danger"))
            throw Failure(cat("--", flag, " changes nothing on a plain map\nadd --danger"));
    const Project project = open_project(options, workspace, report);
    if (report.blocked()) return;
    const fs::path output = output_for(format, options, project.stem);
    Delivery delivery(project.inputs_and_lock());
    const Danger danger = options.has("danger") ? danger_of(Solved(project.book, options, report).odds) : Danger{};
    delivery.file(output, std::get<MakeMap>(format.make)(project.job(workspace), danger));
    delivery.commit();
    report.wrote(output, "map", "for the author's eyes only");
}

} // namespace tabook
