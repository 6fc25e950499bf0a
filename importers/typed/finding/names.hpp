// Names by which an author with numbered notes finds the sections again.
#pragma once

#include "importers/typed/finding/parts.hpp"

namespace tabook {

/// Such as `s12-tanner`: the old number, and then the title, or the one or two words that tell most.
void name_sections(std::vector<ManuscriptPart>& parts);

} // namespace tabook
