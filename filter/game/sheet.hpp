// The front matter's `sheet`.
#pragma once

#include "filter/game/reading.hpp"

namespace tabook::draft {

/// `in_series` says that the book follows another.
void read_sheet(const YamlEntry& sheet, bool in_series, GameReading& reading);

} // namespace tabook::draft
