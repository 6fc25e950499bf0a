// librsvg and the libraries that it loads, for drawing an SVG.
#pragma once

#include "filter/late/late.hpp"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

namespace tabook {

TABOOK_LATE(TABOOK_LIBRSVG, cairo_create);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_destroy);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_image_surface_create_for_data);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_pdf_surface_create_for_stream);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_pdf_surface_restrict_to_version);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_scale);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_status);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_status_to_string);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_surface_destroy);
TABOOK_LATE(TABOOK_LIBRSVG, cairo_surface_finish);
TABOOK_LATE(TABOOK_LIBRSVG, g_error_free);
TABOOK_LATE(TABOOK_LIBRSVG, g_object_unref);
TABOOK_LATE(TABOOK_LIBRSVG, rsvg_handle_new_from_data);
TABOOK_LATE(TABOOK_LIBRSVG, rsvg_handle_render_document);
TABOOK_LATE(TABOOK_LIBRSVG, rsvg_handle_set_dpi);

} // namespace tabook
