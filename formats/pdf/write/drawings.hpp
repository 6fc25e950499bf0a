// An SVG as lines and fills in the PDF: librsvg draws it as a PDF of its own, which qpdf reads.
#pragma once

#include "formats/images/colours.hpp"
#include "formats/pdf/write/objects.hpp"

namespace tabook {

/// The command that sets a colour for filling, or else for stroking.
std::string colour_command(const Colours& colours, Colour colour, bool stroke = false);

/// A form that fills the unit square. Nothing if it is for the press, and has what only pixels can show there:
/// transparency, gradients or pictures.
std::optional<ObjectId> add_drawing(const Asset& asset, const Colours& colours, bool press, PdfFile& file);

} // namespace tabook
