// What a sentence does to the sheet: "lose 2 STAMINA points", "you find the iron key", "note this number".
#pragma once

#include "filter/prose/words.hpp"

namespace tabook::prose {

struct Change {
    enum class Kind { gain, loss, price, restoring, unclear, note, back, death };
    Kind kind = Kind::unclear;
    Words words{};
    int variable = rules::none;
    std::string amount{}; // as a rule has it; empty for a thing
    bool sure = false;    // it happens to the reader, here and once
    bool offered = false;
    bool may_repeat = false; // what other words near it tell
};

std::vector<Change> changes_in(Words clause, const Game& game);

} // namespace tabook::prose
