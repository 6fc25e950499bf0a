// Numbers that a reader finds, notes or works out, and turns to where no link offers them.
#pragma once

#include "importers/typed/finding/parts.hpp"

namespace tabook {

/// Pins the sections that may be reached so, as a shuffle would leave the text that gives their numbers behind, and
/// says what to write. `reached` are the numbers that links lead to.
void keep_hidden_numbers(ManuscriptParts& parts, const std::set<int>& reached, Diagnostics& diagnostics);

} // namespace tabook
