// `::: {table=wounds}`: one of the sheet's tables in the text.
#pragma once

#include "filter/game/reading.hpp"

namespace tabook::draft {

/// Gives such a div its table, or checks the one that it has. Any other node stays as it is. Throws a BadRule.
void read_printed_table(Node& node, GameReading& reading);

} // namespace tabook::draft
