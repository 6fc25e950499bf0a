// Where a sentence has the reader roll dice: "Roll two dice", or "Test your Luck".
#pragma once

#include "filter/prose/words.hpp"

namespace tabook::prose {

struct Throw {
    Words words{};
    bool is_test = false;
    int score = rules::none; // that is tested, or that the roll is to be compared with
    std::string rule{};      // empty if the sheet has none for this test
    std::string success{};   // the name that a test sets
    bool written = false;    // as a rule already
};

std::optional<Throw> throw_in(Words clause, const Game& game);

} // namespace tabook::prose
