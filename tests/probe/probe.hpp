// What the tests need to see of a book, and no command shows. Each function prints JSON.
#pragma once

#include "formats/project/project.hpp"

namespace tabook::probe {

/// The book's index, with each range as bytes of the file on the disk.
void print_index(const Book& book, const Sources& sources);

/// Bounds on the book's chance, at budgets far smaller than the flags allow.
void print_bounds(const Book& book);

/// Plays by the C++ machine, one to a line, for the site's script to play again. They are random, or else follow the
/// solver's `best` strategy.
void print_plays(const Book& book, std::size_t count, bool best);

} // namespace tabook::probe
