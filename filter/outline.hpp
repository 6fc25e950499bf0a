// Cuts a book's blocks at their headings into sections and matter.
#pragma once

#include "filter/book.hpp"

namespace tabook {

/// Fills `book.sections`, `book.matter` and `book.heading_level` from the blocks of each file.
void outline(std::vector<Nodes> files, Book& book, Diagnostics& diagnostics);

} // namespace tabook
