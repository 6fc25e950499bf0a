// A plain typographic cover, for a book that has no picture of its own.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

Asset default_cover(const Settings& settings, Renderer& render);

} // namespace tabook
