// The sheet's `kinds`, and the things that belong to them.
#pragma once

#include "filter/game/reading.hpp"
#include "filter/game/sheet_values.hpp"

namespace tabook::draft {

/// Throws a BadRule.
void declare_kind(const YamlEntry& entry, GameReading& reading);
/// Gives each kind its members. No amount may be read before this.
void gather_kinds(const Declared& declared, GameReading& reading);
/// Throws a BadRule.
void read_limit(const YamlEntry& kind, GameReading& reading);

} // namespace tabook::draft
