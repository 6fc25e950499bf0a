// tabook graph: the story's map.
#include "formats/map/map.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/commands/solving.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/text.hpp"
#include "formats/odds/verdict.hpp"

namespace tabook {

void graph(const Options& options, Workspace& workspace, Report& report) {
    const std::string format = format_among(options, "html svg dot json", "a map");
    fs::path output = options.value("output");
    for (const char* flag : {"hero", "work", "memory"})
        if (options.has(flag) && !options.has("danger"))
            throw Failure(cat("--", flag, " changes nothing on a plain map\nadd --danger"));
    const Project project = open_project(options, workspace, report);
    if (report.blocked()) return;
    if (output.empty()) output = among(format, "dot json") ? "-" : cat(project.stem, "-map.", format);
    Delivery delivery(project.inputs_and_lock());
    const auto make = format == "json" ? map_json : format == "dot" ? map_dot : format == "svg" ? map_svg : map_html;
    const Danger danger = options.has("danger") ? danger_of(Solved(project.book, options, report).odds) : Danger{};
    delivery.file(output, make(project.job(workspace), danger));
    delivery.commit();
    report.wrote(output, "map", "for the author's eyes only");
}

} // namespace tabook
