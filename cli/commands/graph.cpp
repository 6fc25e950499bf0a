// tabook graph: the story's map.
#include "formats/map/map.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/opening.hpp"
#include "cli/output/delivery.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

namespace tabook {

void graph(const Options& options, Workspace& workspace, Report& report) {
    constexpr std::string_view formats = "html svg dot json";
    fs::path output = options.value("output");
    const std::string ending = replace_all(ascii_lower(output.extension().string()), ".", "");
    const std::string format = options.has("format") ? options.value("format")
                               : ending == "gv"      ? "dot"
                               : ending.empty()      ? "html"
                                                     : ending;
    if (!among(format, formats))
        throw Failure(cat("a map has no format ", quote(format), '\n',
                          suggest_among(formats).hint(format, "its formats are html, svg, dot and json")));
    const Project project = open_project(options, workspace, report);
    if (report.blocked()) return;
    if (output.empty()) output = among(format, "dot json") ? "-" : cat(project.stem, "-map.", format);
    Delivery delivery(project.inputs_and_lock());
    const auto make = format == "json" ? map_json : format == "dot" ? map_dot : format == "svg" ? map_svg : map_html;
    delivery.file(output, make(project.job(workspace)));
    delivery.commit();
    report.wrote(output, "map", "for the author's eyes only");
}

} // namespace tabook
