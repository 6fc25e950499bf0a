// Cuts a book's blocks at their headings into sections and matter.
#pragma once

#include "filter/draft/book.hpp"
#include "filter/resolve/options.hpp"

namespace tabook::draft {

Outline outline(Settings settings, std::vector<Nodes> files, const ReadOptions& options, Diagnostics& diagnostics);

} // namespace tabook::draft
