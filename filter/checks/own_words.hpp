// An author's words that tell the reader of the paper something other than what the site does.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

namespace tabook {

void check_own_words(const Book& book, Diagnostics& diagnostics);

} // namespace tabook
