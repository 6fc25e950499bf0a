// The one thing that a PDF needs of a Compact Font Format table, and HarfBuzz does not tell.
#pragma once

#include <string_view>
#include <vector>

namespace tabook {

/// In a font that is keyed by character ids, as many East Asian ones are, the id of each glyph. Else nothing.
std::vector<unsigned> cff_codes(std::string_view cff, std::size_t glyphs);

} // namespace tabook
