// Any image as pixels, and as a file that every e-reader shows.
#pragma once

#include "filter/assets/bitmap.hpp"
#include "formats/bytes/file.hpp"

namespace tabook {

/// The right way up. A drawing gets so many pixels on its longer side.
Bitmap upright_pixels(const Asset& asset, double drawing_pixels);
/// `samples` has one or three bytes a pixel. Empty if it is too large.
std::string encode_jpeg(std::string_view samples, int width, int height, bool grey);
/// A JPEG for a JPEG, else a PNG; the right way up. The file's name is just the extension.
File common_bitmap(const Asset& asset);

} // namespace tabook
