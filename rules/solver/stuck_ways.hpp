// The shortest ways to where a reader is stuck.
#pragma once

#include "rules/solver/heroes.hpp"

#include <set>

namespace tabook::rules {

struct StuckWay {
    int section = 0;
    Values hero{};
    std::vector<int> way{}; // empty if none was found in time
    /// What matters of the sheet there, by variable.
    std::vector<std::pair<int, int>> holding{};
};

std::vector<StuckWay> ways_to_be_stuck(Context& context, const std::vector<Values>& heroes,
                                       const std::set<int>& sections);

} // namespace tabook::rules
