// One pass over a game, with all that it needs to be asked about afterwards.
#pragma once

#include "rules/iteration/iteration.hpp"

namespace tabook::rules {

struct Solution {
    /// `part` is null for the whole game. The pass is still to be run.
    Solution(const Model& model, Fights& fights, std::unique_ptr<const Restriction> part, Ranges heroes, Side side,
             Precision precision, Budget budget, bool keeps_all)
        : restriction(std::move(part)), pass(model, restriction.get(), std::move(heroes), side, precision, budget),
          iteration(pass, fights, keeps_all) {}

    [[nodiscard]] double chance_of(const Values& hero) const { return pass.diagrams.at(iteration.at_start(), hero); }

    std::unique_ptr<const Restriction> restriction;
    Pass pass;
    Iteration iteration;
};

} // namespace tabook::rules
