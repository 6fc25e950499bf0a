// Where each `return` can lead.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// Takes from the choices and from the compiled program the ways to what cannot have been noted on the way there.
void settle_returns(Book& book, Diagnostics& diagnostics);

} // namespace tabook
