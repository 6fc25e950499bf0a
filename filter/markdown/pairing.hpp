// Pairs up what cmark leaves loose: square brackets, and the fences of divs.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/tree.hpp"

namespace tabook {

/// Turns matching Bracket nodes into Brackets, and the others into text, at every depth.
void pair_brackets(Nodes& nodes);

/// Text whose brackets are Bracket nodes, for text that did not come through cmark.
Nodes with_brackets(std::string_view text, Place place);

/// Turns Fence nodes into Divs, at every depth.
void pair_fences(Nodes& nodes, Diagnostics& diagnostics);

/// The editions that `only-site`, `not-print` and the like leave.
Editions editions_of(const Attributes& attributes, Place place, Diagnostics& diagnostics);

} // namespace tabook
