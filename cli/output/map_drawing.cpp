#include "cli/output/map_drawing.hpp"

#include "cli/platform/system.hpp"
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

} // namespace tabook
