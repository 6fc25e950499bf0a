// Foes with their scores, as in "ORC SKILL 6 STAMINA 5", or in rows under a line of the scores' names.
#pragma once

#include "filter/prose/words.hpp"

namespace tabook::prose {

struct StatBlock {
    struct Foe {
        std::string name{}; // empty if it is not sure where that begins
        std::map<int, int> scores{};
    };
    Words words{};
    std::vector<Foe> foes{};
};

/// Foes who follow one another are one block.
std::vector<StatBlock> stat_blocks_in(Words section, const Game& game);

} // namespace tabook::prose
