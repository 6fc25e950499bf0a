// A market: a table of things and their prices, each of which is an offer.
#pragma once

#include "filter/game/reading.hpp"

namespace tabook::draft {

bool is_market(const Node& node);
/// Turns the cells of its tables into rules of the section. Throws a BadRule.
void read_market(Node& div, Section& section, GameReading& reading);

} // namespace tabook::draft
