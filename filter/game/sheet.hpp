// The front matter's `sheet`.
#pragma once

#include "filter/game/reading.hpp"

namespace tabook::draft {

void read_sheet(const YamlEntry& sheet, Game& game, GameReading& reading);

} // namespace tabook::draft
