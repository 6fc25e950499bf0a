// Cuts a long strip of layers into columns, side by side as in a newspaper, so that the whole suits a screen.
#pragma once

#include "formats/map/layers.hpp"

namespace tabook {

struct Drawing {
    Point size{};
    std::vector<Point> middles{};
    std::map<Edge, Arrow> arrows{};
};

/// An arrow that is cut goes from the foot of one column, up the gutter, to the head of the next.
Drawing set_in_columns(const Layers& layers);

} // namespace tabook
