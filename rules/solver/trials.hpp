// Plays a game many times, with the same dice on every run, and counts what happens.
#pragma once

#include "rules/random_source.hpp"

#include <map>

namespace tabook::rules {

struct Trials {
    struct Count {
        int came = 0;
        int fell = 0;  // went from the section, or from the fight, to a death
        int won = 0;   // beat every foe
        int plays = 0; // that came to the fight, once or more
        /// Some who come to a fight also try it to its end, without fleeing and whatever they then really do.
        int fought = 0;
        int won_if_fought = 0;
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
    /// How many of those it has spent on choosing.
    std::function<long long()> thought = [] { return 0; };
};

constexpr int most_moves = 5'000; // in one play

/// Plays from the start to an ending, to where the hero is stuck, or for `most_moves`. Returns the last state.
State play(const Program& program, const Machine& machine, Values hero,
           const std::function<Action(const State&, const std::vector<Action>&)>& choose);
bool has_won(const Program& program, const State& state);

Trials run_trials(const Program& program, const Player& player);

} // namespace tabook::rules
