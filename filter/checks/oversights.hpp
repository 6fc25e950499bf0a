// What is well formed and does nothing, or not where its author thinks: a name that nothing reads, a price that stops
// no one, a way to flee that only a winner can take, and a hidden number that nobody is shown.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// Of a book whose rules are compiled.
void check_oversights(const Book& book, Diagnostics& diagnostics);
void check_hidden_numbers(const Book& book, Diagnostics& diagnostics);

} // namespace tabook
