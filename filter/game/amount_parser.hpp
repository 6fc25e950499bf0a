// The amounts of the rule language.
#pragma once

#include "filter/game/names.hpp"

namespace tabook::draft {

/// Each throws a BadRule. `before` is what the amount follows.
rules::Amount parse_amount(Tokens tokens, Place before, GameNames& names);
/// `text` stands at `place`.
rules::Amount parse_amount(std::string_view text, Place place, GameNames& names);

} // namespace tabook::draft
