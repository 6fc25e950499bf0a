// Works out what does not depend on the reader, such as `[ifnever]`, or a widget's test of its arguments.
#pragma once

#include "importers/twine/piece.hpp"

namespace tabook::twine {

/// Arms that are never read become comments, and one that is always read stands for the whole.
void fold_constants(Pieces& pieces);

} // namespace tabook::twine
