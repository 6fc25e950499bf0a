// The rule language.
#pragma once

#include "filter/game/names.hpp"

namespace tabook::draft {

/// Each throws a BadRule. `text` stands at `place`. The sections of `go` are still to be found.
/// `implied` is a first word that the author has not written.
WrittenRule parse_rule(std::string_view text, Place place, GameNames& names, std::string_view implied = "");
rules::Amount parse_amount(std::string_view text, Place place, GameNames& names);
/// Of a word that begins a step.
std::optional<Clause::Verb> verb_named(std::string_view word);

} // namespace tabook::draft
