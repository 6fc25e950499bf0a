// The values of the sheet's YAML. Each function throws a BadRule for one that is not as it must be.
#pragma once

#include "filter/game/tokens.hpp"
#include "filter/settings/settings.hpp"

namespace tabook::draft {

/// Each variable of the sheet, with its entry.
using Declared = std::vector<std::pair<int, YamlEntry>>;

/// Null if it is no map, or lacks the key.
const YamlEntry* find(const YamlEntry& map, std::string_view key);
const std::string& text_of(const YamlEntry& entry);
int number_of(const YamlEntry& entry);
/// Of `true` or `false`; nothing for any other text.
std::optional<bool> truth_of(const YamlEntry& entry);
void check_keys(const YamlEntry& map, std::string_view known);
/// Those of a list; any other value is its own.
std::span<const YamlEntry> items_of(const YamlEntry& entry);
/// The members of a map; or of a list of names, or of maps with one key each.
std::vector<YamlEntry> members_of(const YamlEntry* group);

} // namespace tabook::draft
