// Steps that stand after a `go`, and so are never done.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// Warns of them and takes them out, so that paper does not print them. No rule of the book may call itself.
void drop_dead_steps(Book& book, Diagnostics& diagnostics);

} // namespace tabook
