// What winning plays have been seen to do and to hold. A game with no more than that is far smaller than the whole, and
// whatever chance a reader has in it, they have in the whole game too.
#pragma once

#include "rules/iteration/fights.hpp"
#include "rules/iteration/pass.hpp"
#include "rules/solver/trials.hpp"

#include <set>

namespace tabook::rules {

class Support {
  public:
    explicit Support(const Model& model) : model_(model), held_(model.program.scenes.size()) {}

    /// Returns the steps that this has taken.
    long long watch(const Player& player);
    /// Nothing is restricted in which the heroes differ, as few of them have been watched.
    [[nodiscard]] Restriction restriction(const Ranges& heroes, const Fights& fights) const;

  private:
    /// On entering a section, or with an action at a decision.
    struct Event {
        State state;
        std::optional<Action> action;
    };

    /// Nothing if the play is not won.
    std::vector<Event> winning_play(const Player& player, RandomSource& random, long long& steps) const;
    [[nodiscard]] Values live_values(const State& state) const;
    void add(const Event& event);

    const Model& model_;
    std::set<std::pair<int, int>> options_; // by point and index; what is asked has the index 0
    std::set<int> uses_;
    std::vector<Ranges> held_; // by section
};

} // namespace tabook::rules
