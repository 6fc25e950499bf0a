// A picture cropped, mirrored and turned, as its page shows it.
#pragma once

#include "filter/model/asset.hpp"

namespace tabook {

/// It is done in this order.
struct Framing {
    double left = 0; // the shares that are cut off
    double top = 0;
    double right = 0;
    double bottom = 0;
    bool mirrored = false; // left to right
    bool upended = false;  // top to bottom
    double degrees = 0;    // clockwise

    bool operator==(const Framing&) const = default;
    [[nodiscard]] bool crops() const { return left > 0 || top > 0 || right > 0 || bottom > 0; }
    /// The nearest number of quarter turns, from 0 to 3.
    [[nodiscard]] int quarters() const;
};

/// A JPEG for a JPEG, else a PNG, turned by quarters. Empty for an SVG, or a JPEG in a printer's inks.
std::string framed_picture(const Asset& picture, const Framing& framing);

/// How wide and high the file says that the picture is, in points.
std::pair<double, double> natural_size(const Asset& picture);

} // namespace tabook
