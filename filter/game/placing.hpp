// Reads a book's sheet, and the rules that stand in its sections.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

/// Turns Braces into Rule nodes, and wraps every choice in one. Does nothing in a book without a sheet.
void read_game(Outline& outline, LinkTargets& targets, const Sources& sources, Diagnostics& diagnostics);

} // namespace tabook::draft
