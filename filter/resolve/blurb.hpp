// Reads the two settings that have paragraphs and emphasis: `description` and `rights`.
#pragma once

#include "filter/model/book.hpp"
#include "filter/model/quotes.hpp"

namespace tabook::draft {

void read_blurb_and_rights(Book& book, const Quotes& quotes);

} // namespace tabook::draft
