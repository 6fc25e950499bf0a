// Plays a game many times, with the same dice on every run, and counts what happens.
#pragma once

#include "rules/random_source.hpp"

#include <map>
#include <optional>

namespace tabook::rules {

/// One section of one play.
struct Leg {
    /// Something that the reader chose to do there: an offer or a question by its step, or a use by its variable.
    struct Deed {
        Action action;
        const Step* step;
    };
    int section = 0;
    std::vector<Deed> deeds{};
    Values leaving{};
};

struct Play {
    Values hero{};
    std::vector<Leg> legs{};
};

struct Trials {
    struct Count {
        int came = 0;
        int fell = 0; // went from the section, or from the fight, to a death
        int won = 0;  // beat every foe
    };
    int plays = 0;
    int won = 0;
    std::vector<Count> sections{};
    std::map<std::pair<int, int>, Count> fights{}; // by section and rule

    [[nodiscard]] Count in_fight(std::pair<int, int> fight) const {
        return fights.contains(fight) ? fights.at(fight) : Count{};
    }
};

struct Player {
    std::function<Values(RandomSource&)> hero;
    std::function<Action(const State&, const std::vector<Action>&, RandomSource&)> choose;
    long long steps = 0; // that all its plays may take
};

Trials run_trials(const Program& program, const Player& player);
/// The way that the player most often wins by, if they are seen to win at all.
std::optional<Play> usual_win(const Program& program, const Player& player);

} // namespace tabook::rules
