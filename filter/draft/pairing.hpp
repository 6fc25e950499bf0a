// Pairs up what cmark leaves loose: square brackets, and the fences of divs.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// Turns matching Bracket nodes into Brackets, and the others into text, at every depth.
void pair_brackets(Nodes& nodes);

/// Text whose brackets are Bracket nodes, for text that did not come through cmark.
Nodes with_brackets(const Text& text, Place place);

/// Appends what Brackets enclose, between brackets that are text.
void push_as_text(Nodes& out, Node brackets);
/// Replaces the Brackets among `nodes` by text.
void flatten_brackets(Nodes& nodes);

/// Turns Fence nodes into Divs, at every depth.
void pair_fences(Nodes& nodes, Diagnostics& diagnostics);

} // namespace tabook::draft
