// What can be done with decision diagrams, whatever they stand for.
#pragma once

#include "rules/diagrams/diagrams.hpp"

namespace tabook::rules {

/// Which of the two bounds is being worked out. Whatever is unknown or rounded goes that way.
enum class Side { lower, upper };

/// The greater of two chances for the upper side, and the lesser for the lower.
Node extreme(Diagrams& diagrams, Side side, Node a, Node b);
/// `then` where the condition is not 0, and elsewhere `otherwise`.
Node choose(Diagrams& diagrams, Node condition, Node then, Node otherwise);
/// `best`, raised to `offer` where that is open and better.
Node raise(Diagrams& diagrams, Node best, Node open, Node offer);
/// With a variable, other than the dense one, held at a value.
Node fix(Diagrams& diagrams, Node node, int variable, int value);
/// The same within the ranges, and as at their edges beyond. `name` tells these ranges from others.
Node confine(Diagrams& diagrams, Node node, const Ranges& ranges, int name);
/// The same within the ranges. Beyond them it is as at their edges where that is no more than it was, and else 0.
Node pruned(Diagrams& diagrams, Node node, const Ranges& ranges, int name);
/// 1 where the variable is within `part`, and 0 in the rest of `whole`.
Node within(Diagrams& diagrams, int variable, Range part, Range whole);
/// Where `selector` has a leaf, what `result` gives for that leaf.
Node select(Diagrams& diagrams, Node selector, const std::function<Node(Node leaf)>& result);
/// A weighted sum of chances, of which none is above `highest`. The upper bound is raised by more than floating point
/// can lose, so that no tiny chance vanishes in a loop.
inline double safe_sum(Side side, double sum, double highest) {
    return std::min(highest, side == Side::upper ? sum * (1 + 0x1p-49) : sum);
}
/// To so many binary digits.
Node rounded(Diagrams& diagrams, Side side, Node node, int digits);
double rounded(Side side, double chance, int digits);

/// An amount of a kind, as plain arithmetic on its members.
Amount spelt_out(const Amount& kind);
/// The value of an amount without dice. `domain` gives the values for which it must be right.
Node formula(Diagrams& diagrams, const Amount& amount, const std::function<Range(int variable)>& domain,
             const Program& program);

} // namespace tabook::rules
