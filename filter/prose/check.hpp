// Rules that a book tells in words alone, which the site and the solver pass over.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// Warns of each, in a book with a sheet.
void check_prose_rules(const Book& book, const Sources& sources, Diagnostics& diagnostics);
/// How many there are. In a book with no sheet, only those that can be known without one: rolls, tests and points.
std::size_t count_prose_rules(const Book& book, const Sources& sources);

} // namespace tabook
