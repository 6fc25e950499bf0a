// How to play, read off the chances that a pass has kept at every step.
#pragma once

#include "rules/iteration/runner.hpp"
#include "rules/solver/solution.hpp"
#include "rules/solver/trials.hpp"

namespace tabook::rules {

class Strategy {
  public:
    /// How to choose between actions that are as good.
    enum class Manner {
        direct,  // towards a victory, and taking nothing
        curious, // looking everywhere, and taking all that is offered
    };

    Strategy(const Solution& solution, Fights& fights, Manner manner);

    /// It plays by this strategy, which must outlast it.
    Player player(std::function<Values(RandomSource&)> hero, long long steps);
    /// Whether no other action there is better.
    bool is_best(const State& state, Action action);

  private:
    using Chances = std::shared_ptr<const std::vector<double>>;

    Action choose(const State& state, const std::vector<Action>& open, RandomSource& random);
    /// The less, the better it is liked.
    [[nodiscard]] int distaste_for(const State& state, Action action, RandomSource& random) const;
    std::vector<double> chances_of(const State& state, const std::vector<Action>& open);
    double chance_at(const State& state);
    double chance_in(const Fight& fight, const State& state);
    Chances solve(const std::shared_ptr<const Rounds>& rounds, std::vector<double> at_exits);

    const Solution& solution_;
    const Model& model_;
    Fights& fights_;
    Manner manner_;
    Budget thought_;
    Runner runner_;
    std::vector<int> distances_;                                    // by section, to a victory
    std::map<std::tuple<int, Action::Kind, int>, int> times_taken_; // in this play, by point and action
    std::map<std::pair<std::shared_ptr<const Rounds>, std::vector<double>>, Chances> solved_;
    std::size_t kept_chances_ = 0;
    // The fight in hand.
    std::pair<const Fight*, Values> fought_;
    std::shared_ptr<const Rounds> rounds_;
    Chances round_chances_;
};

} // namespace tabook::rules
