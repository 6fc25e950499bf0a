// What a choice, an offer or a use asks of a reader before any of its steps is done. The site and the printed words
// both go by this.
#pragma once

#include "filter/model/game.hpp"

#include <span>

namespace tabook {

using Clauses = std::span<const Clause>;

/// Whether nothing happens unless the reader wants it.
bool is_offer(const SectionRule& rule);
/// A choice's steps without its conditions, which are judged first wherever they stand.
std::vector<Clause> effects_of(const WrittenRule& choice);

/// All that must be held of one score or item, or of the things of one kind.
struct Price {
    int variable = 0;
    rules::Amount amount{};
    Place place{};            // of its first `pay`
    bool conditional = false; // some readers need not pay it all
    bool in_advance = false;  // a reader who just follows the steps might find another price, or other means
    int kind = rules::none;   // if it has no variable

    /// Whether it is the same for every reader.
    [[nodiscard]] bool is_fixed() const;
};

/// Of the steps before any further offer, and the rules that they call. Too many payments are refused at `place`.
std::vector<Price> prices_of(const Game& game, Clauses clauses, Place place);

/// That the steps are not in vain: they do more than give what the reader has already, or has all that they can of.
rules::Amount gives_something(const Game& game, Clauses clauses);

/// Whether a clause of a talent's `do` is of the sort that can move a score's start.
bool changes_start(const Clause& clause);
/// Whether this `do` moves this score's start with it: the score never passes its start, and the `do` changes the score
/// but not the start.
bool moves_start(const Game& game, const WrittenRules& gift, int score);

} // namespace tabook
