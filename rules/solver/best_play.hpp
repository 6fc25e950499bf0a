// One winning play to show a playtester: the way that is most often taken, with nothing in it that is of no use.
#pragma once

#include "rules/solver/trials.hpp"

#include <optional>

namespace tabook::rules {

/// One section of one play.
struct Leg {
    /// Something that the reader chose to do there: an offer or a question by its step, or a use by its variable.
    struct Deed {
        Action action;
        const Step* step;
        int round; // of the fight, if it is in one
    };
    int section = 0;
    std::vector<Deed> deeds{};
    Values leaving{};
};

struct Play {
    Values hero{};
    std::vector<Leg> legs{};
};

using Judge = std::function<bool(const State&, Action)>;

/// Nothing if the player is never seen to win. `is_best` says whether no other action would have been better.
std::optional<Play> best_play(const Program& program, const Player& player, const Judge& is_best);

} // namespace tabook::rules
