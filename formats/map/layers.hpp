// Lays a graph out in layers, from the top down. Its time is nearly linear whatever the shape, as it leaves out the
// arrows that would only tangle the drawing: those of hubs, those into a shared ending, and very long ones.
#pragma once

#include "filter/model/graph.hpp"

namespace tabook {

struct Point {
    double x = 0;
    double y = 0;
};

struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    /// The middles of the layers that it passes, from `from` to `to`. None if it is left out.
    std::vector<Point> way{};
};

struct Layers {
    std::vector<Point> middles{};
    std::vector<Arrow> arrows{};
    Point size{};
};

Layers lay_out_layers(const Graph& graph, std::size_t start, const std::vector<double>& widths);

} // namespace tabook
