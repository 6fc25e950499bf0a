// Sets a table: columns as wide as their contents ask, and a header that is repeated on each page.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

Strips set_table(Compositor& compositor, const Node& table, const Column& column);

} // namespace tabook
