// The story's map, for its author: it shows names and answers, and is not for publishing.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

std::string map_dot(const Job& job);
/// docs/desk.md describes the format.
std::string map_json(const Job& job);
std::string map_svg(const Job& job);
/// One page with pan, zoom, search and the sections' text.
std::string map_html(const Job& job);

} // namespace tabook
