// The story's map, for its author: it shows names and answers, and is not for publishing.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/map/danger.hpp"

namespace tabook {

std::string map_dot(const Job& job, const Danger& danger = {});
/// docs/data.md describes the format.
std::string map_json(const Job& job, const Danger& danger = {});
std::string map_svg(const Job& job, const Danger& danger = {});
/// One page with pan, zoom, search and the sections' text.
std::string map_html(const Job& job, const Danger& danger = {});

} // namespace tabook
