// The EPUB 3 edition.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

std::string make_epub(const Job& job);

} // namespace tabook
