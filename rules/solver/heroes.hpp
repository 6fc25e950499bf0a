// The heroes that a reader can begin with.
#pragma once

#include "rules/hero.hpp"
#include "rules/iteration/model.hpp"

namespace tabook::rules {

struct Hero {
    Values values{};
    double share = 1; // of all who are rolled
};

/// All that the dice can give, the likeliest first, before any picks. Those who differ in nothing that matters are
/// one. Throws TooMuch if the dice of one score cannot be listed. Of very many, the rarest are left out, so the shares
/// may add up to less than 1.
std::vector<Hero> all_heroes(const Model& model);
/// The one of those that stands for this hero.
Values typical_of(const Model& model, Values hero);
/// Whose every score is better than this share of its rolls: 0 for the weakest, 1 for the strongest.
Values hero_at(const Model& model, double quantile);

/// The ways to pick that hold all the `fixed` talents; at most `most`. The talents that the book asks for most come
/// first.
std::vector<Picks> all_picks(const Program& program, const Picks& fixed, std::size_t most);

} // namespace tabook::rules
