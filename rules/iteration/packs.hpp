// The backup of a step at which the reader drops things.
#pragma once

#include "rules/iteration/pass.hpp"

namespace tabook::rules {

/// Gives the chances before one thing is dropped, from those after.
using Dropping = std::function<Node(int variable, Node after)>;

Node chances_at_drop(Pass& pass, const Drop& drop, int point, Node after, const Dropping& dropping);

} // namespace tabook::rules
