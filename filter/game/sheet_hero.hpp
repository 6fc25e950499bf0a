// How a hero is made: the talents, the points, and what is carried over from another book.
#pragma once

#include "filter/game/reading.hpp"
#include "filter/game/sheet_values.hpp"

namespace tabook::draft {

void read_talents(const YamlEntry& talents, const Declared& declared, GameReading& reading);
/// Throws a BadRule.
void read_points(const YamlEntry& points, GameReading& reading);
/// Matches what `carry` names with the sheets of the books that this one follows.
void read_carry(Book& book, GameReading& reading);

} // namespace tabook::draft
