// A guess at the best action, for states that there is no time to solve: what was best at the same step elsewhere.
#pragma once

#include "rules/solver/runner.hpp"

namespace tabook::rules {

class Policy {
  public:
    explicit Policy(const Context& context);

    /// `regret` is how much worse than the best action it was.
    void learn(int point, Action action, double regret);
    [[nodiscard]] Action likeliest(const State& state, const std::vector<Action>& open) const;

  private:
    struct Record {
        Action action;
        double regret = 0;
        double times = 0;
    };

    const Context& context_;
    std::vector<std::vector<Record>> records_; // by point
    std::vector<int> distances_;               // by section, to a victory
};

} // namespace tabook::rules
