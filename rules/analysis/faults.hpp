// What is surely wrong with a game, found without listing its states.
#pragma once

#include "rules/analysis/flow.hpp"
#include "rules/machine.hpp"

#include <set>

namespace tabook::rules {

/// A reader at the foot of a section with nothing open.
struct Stuck {
    int section = 0;
    Values rolls{}; // the values of `roll` that leave nothing open, if it is they
    Values sheet{}; // or else that of a reader who got there
};

/// A step that adds or subtracts an amount which some reader finds below 0.
struct Reversal {
    int section = 0; // none for a use
    const Step* step = nullptr;
};

struct Faults {
    std::vector<bool> passed{}; // by point: false where nobody can come
    /// A section, one of its rules, and an item or codeword that the rule reads but that nobody has there.
    std::set<std::tuple<int, int, int>> never_held{};
    std::vector<Stuck> stuck{}; // each was seen in a play
    /// Sections where a reader would be stuck, though none was seen there, and not all were followed.
    std::vector<int> doubtful{};
    std::vector<Reversal> reversals{};
    std::vector<int> idle{}; // items and codewords that nothing reads once they are gained
};

Faults find_faults(const Program& program, const Flow& flow);

} // namespace tabook::rules
