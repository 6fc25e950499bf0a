// Pandoc knows nothing of rules, and reads their braces as text, or as attributes, or gives up on the div. This puts
// them together again in its JSON, as nodes of two types that Pandoc lacks: Braces and Fence. Each holds its source.
#pragma once

#include "filter/pandoc/document.hpp"

namespace tabook::draft {

void restore_braces(Json& blocks);
/// The front matter's `sheet`. Pandoc has put the keys of each map in alphabetical order.
YamlEntry sheet_entry(const Json& meta, Place place);

} // namespace tabook::draft
