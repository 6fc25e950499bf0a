// Inlines as word processors and Twine keep them, in runs that each have their own emphasis; and as a tree.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

/// A set of Styles.
using Emphasis = unsigned;
constexpr Emphasis bit_of(Style style) { return 1U << static_cast<unsigned>(style); }

struct Run {
    Node node;
    Emphasis emphasis = 0;
    std::string link{};
};
using Runs = std::vector<Run>;

/// Without white space at its ends.
Nodes inlines_of(Runs runs);

} // namespace tabook
