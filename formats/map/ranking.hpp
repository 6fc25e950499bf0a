// Puts a graph's sections in rows, from the top down, and leaves out the arrows that would only tangle the drawing:
// those of hubs, those into a shared ending, and very long ones. That keeps the layout's time nearly linear.
#pragma once

#include "filter/model/graph.hpp"

#include <set>

namespace tabook {

/// From one section to another.
using Edge = std::pair<std::size_t, std::size_t>;

struct Ranking {
    std::vector<std::size_t> order{}; // in which the sections were ranked
    std::vector<std::size_t> ranks{};
    Graph drawn{};
    Graph left_out{};
};

/// The arrows of `kept` are drawn whatever they cost.
Ranking rank_sections(const Graph& graph, std::size_t start, const std::set<Edge>& kept);

} // namespace tabook
