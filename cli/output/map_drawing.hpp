// The map in any of its formats, which `tabook graph` and the preview both offer.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// "svg" and "html" run Graphviz.
std::string draw_map(const Job& job, std::string_view format);

} // namespace tabook
