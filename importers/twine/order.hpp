// Twine runs a whole passage before its reader can click, but a book is read from the top, and a rule gives up the
// choices above it. So the choices that stand before a section's last rule move to its foot.
#pragma once

#include "importers/twine/ledger.hpp"
#include "importers/twine/piece.hpp"

namespace tabook::twine {

/// With `goes_last`, as in SugarCube, so does a `go`. A link that has moved has its condition as its `value`.
void put_choices_last(Pieces& pieces, const Ledger& ledger, bool goes_last, Place place);

} // namespace tabook::twine
