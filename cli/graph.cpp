// tabook graph: the story's map.
#include "cli/graph.hpp"

#include "cli/commands.hpp"
#include "cli/delivery.hpp"
#include "cli/project.hpp"
#include "filter/suggest.hpp"
#include "filter/text.hpp"
#include "formats/map/map.hpp"

namespace tabook {

std::string draw_map(const Job& job, std::string_view format) {
    if (format == "json") return map_json(job);
    if (format == "dot") return map_dot(job);
    const auto svg = pipe_through({"dot", "-Tsvg"}, map_dot(job));
    if (!svg)
        throw Failure("Graphviz's `dot` is missing or failed, so the map cannot be laid out\ninstall the package "
                      "graphviz; --format=dot and json need none");
    return format == "svg" ? *svg : map_html(job, *svg);
}

void graph(const Options& options, Report& report) {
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
    const Project project = load_project(options, report);
    if (report.blocked()) return;
    if (output.empty()) output = among(format, "dot json") ? "-" : cat(project.stem, "-map.", format);
    Delivery delivery(project.inputs);
    delivery.file(output, draw_map(project.job(report), format));
    delivery.commit();
    report.wrote(output, "map", "for the author's eyes only");
}

} // namespace tabook
