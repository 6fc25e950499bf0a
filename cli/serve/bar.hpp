// What the author's bar knows of a book.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// As JSON, which templates/desk/desk.js describes.
std::string bar_data(const Job& job);

} // namespace tabook
