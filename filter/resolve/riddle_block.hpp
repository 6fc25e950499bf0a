// The lines of a `riddle` block.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"
#include "filter/model/riddle.hpp"

namespace tabook::draft {

/// `block` is the code block, whose place covers its lines in `sources`.
Riddle parse_riddle(const Node& block, const Sources& sources, Diagnostics& diagnostics);

} // namespace tabook::draft
