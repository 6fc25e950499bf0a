// Which braces are rules, and which attributes, in a book with a sheet.
#pragma once

#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// `braces` includes them. `after_bracket` says that a `]` stands before, as it does before a foe's scores.
bool are_rule_braces(std::string_view braces, bool after_bracket);
/// The div that a `:::` line opens or closes; nothing if the line is only text.
std::optional<Fence> read_fence(std::string_view content, bool with_rules);

} // namespace tabook::draft
