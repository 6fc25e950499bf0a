// Images as pixels, or drawn on a canvas. Each function throws a Refusal for a damaged image.
#pragma once

#include "filter/assets/bitmap.hpp"
#include "filter/assets/shelf.hpp"
#include "formats/images/cairo.hpp"

namespace tabook {

/// A bitmap's pixels as they are stored, before EXIF turns them.
Surface decode_bitmap(const Asset& asset);

/// Paints a bitmap's stored pixels the right way up, into a box at the origin.
void paint_bitmap(cairo_t* canvas, cairo_surface_t* pixels, int orientation, double width, double height);

/// Draws an SVG into a box at the origin.
void draw_svg(cairo_t* canvas, const Asset& asset, double width, double height);

/// Any image the right way up, at a size in pixels. Unless `transparent`, it lies on white.
Surface rasterise(const Asset& asset, double width, double height, bool transparent);

} // namespace tabook
