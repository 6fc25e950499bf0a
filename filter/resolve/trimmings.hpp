// Reads what the settings name beside the text: covers, fonts, ornaments, and the texts that have paragraphs.
#pragma once

#include "filter/assets/shelf.hpp"
#include "filter/model/book.hpp"
#include "filter/model/quotes.hpp"

namespace tabook::draft {

void read_trimmings(Book& book, Shelf& shelf, const Quotes& quotes);

} // namespace tabook::draft
