// SVG drawings, by librsvg and Cairo. Each function throws a Refusal for a damaged one.
#pragma once

#include "filter/assets/bitmap.hpp"

namespace tabook {

/// With about so many pixels on its longer side.
Bitmap svg_pixels(const Asset& asset, double longest);
/// A PDF of one page, of this size in points.
std::string svg_as_pdf(const Asset& asset, double width, double height);

} // namespace tabook
