// The foes of a section's fights.
#pragma once

#include "filter/game/reading.hpp"

namespace tabook::draft {

/// Adds `[Rat]{skill=5}` to its fight, if it stands in one. Throws a BadRule.
void read_foe(const Node& node, const Pairs& given, SectionRule* fight, GameReading& reading);
/// Once all rules are read: `target` is tabook's name unless the book has made it its own.
void settle_target(Book& book, GameReading& reading);

} // namespace tabook::draft
