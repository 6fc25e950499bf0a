// `::: sheet` round tables and task lists.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// Gives the tables of such a div their room to write in. Returns whether the node is one, and not empty.
bool read_form(Node& node, bool has_rules, Diagnostics& diagnostics);

} // namespace tabook::draft
