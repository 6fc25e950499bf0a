// Plays on from one state with all outcomes of the dice at once, as far as the next states that are worth keeping.
#pragma once

#include "rules/analysis/distribution.hpp"
#include "rules/diagrams/budget.hpp"
#include "rules/iteration/model.hpp"

namespace tabook::rules {

class Runner {
  public:
    using Stops = std::function<bool(const State&)>;
    using Outcome = std::function<void(const State&, double chance)>;

    /// `program` is the model's, or has the same steps. A run stops where it enters a section or a fight, at a
    /// decision, at dice after other dice, and wherever `stops` says.
    Runner(const Model& model, const Program& program, Budget& budget, Stops stops = {})
        : model_(model), program_(program), budget_(budget), stops_(std::move(stops)), dice_(program) {}

    /// What can be done where a run has stopped. Where there is no decision, that is to read on.
    [[nodiscard]] std::vector<Action> actions(const State& state) const;
    /// Returns a bound on the chance of the outcomes that are too rare to be told of. May throw TooMuch.
    double act(const State& state, Action action, const Outcome& outcome);

  private:
    struct Run {
        State state;
        double chance = 1;
        bool has_rolled = false;
        bool has_looped = false;
    };

    void go_on(Run run, int from);
    void begin(Run run, Action action);
    void roll(const Run& run, const Set& set);
    void use(Run run, const Code& code, int at);

    const Model& model_;
    const Program& program_;
    Budget& budget_;
    Stops stops_;
    Distributions dice_;
    const Outcome* outcome_ = nullptr;
    double omitted_ = 0;
};

} // namespace tabook::rules
