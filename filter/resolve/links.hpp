// Resolves every link, image and riddle of a book, which makes its sections a graph.
#pragma once

#include "filter/draft/book.hpp"
#include "filter/resolve/options.hpp"

namespace tabook::draft {

Book resolve_links(Outline outline, const Sources& sources, const ReadOptions& options, Diagnostics& diagnostics);

} // namespace tabook::draft
