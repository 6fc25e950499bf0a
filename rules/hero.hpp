// What a reader decides about a hero once the scores are rolled. templates/site/script/game/making.js is its twin.
#pragma once

#include "rules/random_source.hpp"

namespace tabook::rules {

/// Talents; and scores, once for each point that they get.
using Picks = std::vector<int>;

/// A point for a score that is at its `max` goes to the next that has room.
Values with_picks(const Program& program, Values hero, const Picks& picks);
/// Adds as many as may still be picked.
Picks random_picks(const Program& program, Picks picks, RandomSource& random);
/// Rolled and picked. In a book that follows another, every other one is a veteran, and holds any of what is carried.
Values random_hero(const Program& program, RandomSource& random);

} // namespace tabook::rules
