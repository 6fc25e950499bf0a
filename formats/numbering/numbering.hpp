// Gives a book its section numbers, and says where its pins and settings do not fit.
#pragma once

#include "filter/model/book.hpp"
#include "shuffler/deal.hpp"

namespace tabook {

Deck deck_of(const Book& book);

/// By the stride, or by `locked`, the numbers that the sections have in a lock. Nothing if the pins are at fault.
std::optional<Numbers> number_sections(const Book& book, const std::optional<Numbers>& locked,
                                       Diagnostics& diagnostics);

/// Warns of the numbers that a lock leaves unused, which look like missing pages in print.
void check_holes(const Book& book, const Numbers& numbers, Diagnostics& diagnostics);

} // namespace tabook
