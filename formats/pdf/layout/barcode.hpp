// An ISBN's barcode, EAN-13.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

constexpr double barcode_width = 144;
constexpr double barcode_height = 86.4;

/// On its white ground, which is all there is without an ISBN: the printer then puts its own there.
Strip set_barcode(Compositor& compositor, const std::string& isbn);

} // namespace tabook
