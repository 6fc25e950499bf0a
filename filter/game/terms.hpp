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

/// All that must be held of one score or item.
struct Price {
    int variable = 0;
    rules::Amount amount{};
    Place place{};            // of its first `pay`
    bool conditional = false; // some readers need not pay it all
    bool in_advance = false;  // a reader who just follows the steps might find another price, or other means

    /// Whether it is the same for every reader.
    [[nodiscard]] bool is_fixed() const;
};

/// Of the steps before any further offer, and the rules that they call. Too many payments are refused at `place`.
std::vector<Price> prices_of(const Game& game, Clauses clauses, Place place);

/// That the steps are not in vain: they do more than give what the reader has already, or has all that they can of.
rules::Amount gives_something(const Game& game, Clauses clauses);

} // namespace tabook
