// One change that is told twice: "You find 6 Gold Pieces. Add 6 Gold Pieces to your Adventure Sheet."
#pragma once

#include "filter/prose/branches.hpp"
#include "filter/prose/changes.hpp"

namespace tabook::prose {

/// `changes` are those of each branch. One that surely repeats another, or a written rule, is taken out. One that may
/// also happen a second time is marked.
void settle_repeats(std::span<const Branch> branches, std::span<std::vector<Change>> changes);

} // namespace tabook::prose
