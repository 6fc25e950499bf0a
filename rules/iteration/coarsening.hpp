// Keeps a diagram within a size, by merging the neighbouring values of a variable that make the least difference. The
// upper bound gives the reader the best of the merged values, and the lower bound the worst, so each stays a bound.
#pragma once

#include "rules/iteration/pass.hpp"

#include <set>

namespace tabook::rules {

/// What is once merged stays so, or a loop might never settle.
class Coarsening {
  public:
    Node of(Pass& pass, Node node, int size);
    /// It grows whenever more is merged.
    [[nodiscard]] int version() const { return version_; }

  private:
    Node merged(Pass& pass, Node node) const;

    std::set<std::pair<int, int>> seams_; // a variable, and a value that is one with the next
    int version_ = 0;
};

} // namespace tabook::rules
