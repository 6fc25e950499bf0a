// A book with only some of its sections.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// Keeps the sections that are marked, and of the rest only `closing`, which becomes an ending of this text, and takes
/// all the ways that led to any of them. Returns the old index of each section that is left.
std::vector<std::size_t> cut_sections(Book& book, const std::vector<bool>& kept, std::size_t closing, Nodes text);

} // namespace tabook
