// Gives each picture that spans the page, or has text flow round it, a paragraph of its own.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// A wrapped picture among a paragraph's words goes before them, with no caption. One that cannot be placed as it asks
/// draws a warning, and stays in its line.
void place_pictures(Nodes& blocks, Diagnostics& diagnostics);

} // namespace tabook::draft
