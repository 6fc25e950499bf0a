// Which of a manuscript's numbers begin its sections, and which are scores, pages or the items of lists.
#pragma once

#include "importers/typed/typescript.hpp"

namespace tabook {

struct Opening {
    std::size_t block = 0;
    int number = 0;
    std::size_t length = 0; // of the number and its marks, in the block's flat text
};

/// In the manuscript's order. A number may come twice.
std::vector<Opening> find_openings(const TypedBlocks& blocks);

} // namespace tabook
