// The backup of a whole fight against one foe, or against several at once.
#pragma once

#include "rules/iteration/fights.hpp"
#include "rules/iteration/pass.hpp"

namespace tabook::rules {

/// `after` gives the chances at the step of one of its exits.
Node chances_at_fight(Pass& pass, Fights& fights, const Fight& fight, const std::function<Node(const State&)>& after);

} // namespace tabook::rules
