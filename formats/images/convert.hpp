// Any image as pixels, and as a file that every e-reader shows.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "formats/bytes/file.hpp"
#include "formats/images/colours.hpp"

namespace tabook {

/// The right way up. A drawing gets so many pixels on its longer side.
Bitmap upright_pixels(const Asset& asset, double drawing_pixels);
/// A JPEG for a JPEG, else a PNG; the right way up. The file's name is just the extension.
File common_bitmap(const Asset& asset);

/// A file as browsers and e-readers get it: a JPEG that few of them show is coded anew. Warns of a font whose maker
/// does not want it handed on.
Asset for_screens(Asset asset, Diagnostics& diagnostics);

} // namespace tabook
