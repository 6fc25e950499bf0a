// Follows real readers through a program, with every choice and every roll. Ranges say what nobody can do; this says
// what somebody does.
#pragma once

#include "rules/analysis/distribution.hpp"
#include "rules/analysis/flow.hpp"

namespace tabook::rules {

/// Told of each step that a reader comes to, in a use too, before it is done. Returns whether it has seen enough.
using Lookout = std::function<bool(const State&, const Step&)>;

/// Takes `budget` moves at most, and spreads them over the whole book. Returns whether no reader was left to follow.
bool follow_readers(const Program& program, const Flow& flow, long budget, const Lookout& lookout);

/// What an amount can come to with these values, in rising order. Nothing, if that is too much to list.
Values outcomes_of(const Amount& amount, const Values& values, const Program& program, Distributions& dice);

} // namespace tabook::rules
