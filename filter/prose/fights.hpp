// A stat block as a `::: fight`.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/prose/branches.hpp"

namespace tabook::prose {

/// `at` is the branch with the stat block. The fix is sure if the fight is to the death, or has a plain way to flee,
/// whose sentence moves into it.
std::optional<Fix> as_fight(std::span<const Branch> branches, std::size_t at, const Game& game, const Sources& sources);

/// Whether a sentence only says when and where the reader may flee.
bool is_flight(Words sentence);

} // namespace tabook::prose
