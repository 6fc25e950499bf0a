// Lays a ranked graph out in layers, as one strip from the top down.
#pragma once

#include "formats/map/ranking.hpp"

#include <map>

namespace tabook {

struct Point {
    double x = 0;
    double y = 0;
};

struct Arrow {
    std::vector<Point> corners{};
    Point label{}; // its middle, if it has one
};

/// The room that a layer takes.
struct Band {
    double top = 0;
    double bottom = 0;
    double left = 0;
    double right = 0;
    std::size_t arrows_in = 0; // that cross the gap above it

    [[nodiscard]] double middle() const { return (top + bottom) / 2; }
};

struct Layers {
    std::vector<Band> bands{};
    std::vector<Point> middles{};
    std::map<Edge, Arrow> arrows{};
};

/// `boxes` are the sizes of the sections, and `labels` those of the words on arrows between two different ones.
Layers lay_out_layers(const Ranking& ranking, const std::vector<Point>& boxes, const std::map<Edge, Point>& labels);

} // namespace tabook
