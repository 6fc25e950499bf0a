// Compiles a book's sections, as the site shows them, into the program that is played and solved.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

rules::Program compile_game(const Book& book, Diagnostics& diagnostics);
/// A book without a sheet has a program too, of nothing but its choices.
rules::Program compile_game(const Book& book);
/// Whether a section's rules ask for `first`.
bool counts_visits(const Book& book, const Section& section);

} // namespace tabook
