// The last look at what will be published: markup that has survived as text, and numbers that were typed.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

void check_strays(const Book& book, const Sources& sources, Diagnostics& diagnostics);

} // namespace tabook
