// Cuts a book's blocks at their headings into sections and matter.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// Fills `book.sections`, `book.matter` and `book.heading_level` from the blocks of each file.
/// With `file_names`, a file that has no section heading is one section, under its name.
void outline(std::vector<Nodes> files, const std::vector<std::string>& file_names, Book& book,
             Diagnostics& diagnostics);

} // namespace tabook
