// The best way through a book, in words for a playtester.
#pragma once

#include "formats/odds/verdict.hpp"

namespace tabook {

struct Stage {
    int section = 0;
    std::vector<std::string> deeds{};   // what to do there
    std::vector<std::string> changes{}; // to the sheet, with the dice of one play
};

/// Empty if no win was found.
std::vector<Stage> walkthrough_of(const Verdict& verdict);

} // namespace tabook
