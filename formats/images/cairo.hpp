// Ownership of Cairo's handles.
#pragma once

#include "filter/base/handle.hpp"

#include <cairo.h>

namespace tabook {

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;
using Canvas = Handle<cairo_t, cairo_destroy>;

} // namespace tabook
