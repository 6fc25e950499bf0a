// What each edition shows of the matter.
#pragma once

#include "filter/draft/book.hpp"
#include "filter/resolve/options.hpp"

namespace tabook::draft {

/// Finds the editions of each piece of matter, and takes away a first heading that only repeats the book's title.
void prepare_matter(Outline& outline, const ReadOptions& options, Diagnostics& diagnostics);

} // namespace tabook::draft
