// The printable HTML: one file that holds all it needs, with paged-media CSS.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

std::string make_print_html(const Job& job);

} // namespace tabook
