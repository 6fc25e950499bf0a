// Plays on from a state with all outcomes of the dice at once, as far as the next states that are worth keeping.
#pragma once

#include "rules/analysis/distribution.hpp"
#include "rules/solver/states.hpp"

#include <variant>

namespace tabook::rules {

struct Outcome {
    StateId state;
    double chance;
};
using Outcomes = std::vector<Outcome>;

/// What all parts of the solver share.
struct Ground {
    Ground(Program game, const Ranges& heroes);
    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;
    ~Ground() = default;

    Program program;
    Flow flow;
    Needs needs;
    Distributions dice;
    std::vector<bool> passed;  // by point
    std::vector<bool> rolls;   // by point: whether the step has dice
    std::vector<bool> rolling; // by section: whether any of its steps has
    long long work = 0;        // the steps that have been played
};

class Runner {
  public:
    /// Told of one way out of a loop, with its chance: an ending, or else a state.
    using Exit = std::function<void(std::variant<StateId, State>, double)>;
    /// Given a state at the top of a loop, may list the ways out of it, and return true.
    using Shortcut = std::function<bool(const State&, const Exit&)>;
    /// Where else to stop.
    using Stops = std::function<bool(const State&)>;

    Runner(Ground& ground, States& states, Shortcut shortcut = {}, Stops stops = {})
        : ground_(ground), program_(ground.program), states_(states), shortcut_(std::move(shortcut)),
          stops_(std::move(stops)) {}

    /// What can be done in a kept state. Where the dice decide, that is to read on.
    [[nodiscard]] std::vector<Action> actions(const State& state) const;
    /// Each appends to `out`, and may throw TooMuch.
    void act(const State& state, Action action, Outcomes& out);
    void begin(const Values& hero, Outcomes& out);

  private:
    struct Run {
        State state;
        double chance = 1;
        bool branched = false; // so the next dice are a state of their own, where runs can meet again
        bool looped = false;   // so the next stand is one, or it might go round for ever
    };

    void go(Run run);
    /// Returns false if the run has been split, or has ended.
    bool perform(Run& run, const Step& step);
    void set(Run& run, int variable, int value) const;
    void use(Run run, const Code& code, int at);
    bool stops_at(Run& run, const Step& step) const;
    [[nodiscard]] bool rolls_at(int section, int step) const {
        return item(ground_.rolls, ground_.flow.point(section, step));
    }
    void spend();

    Ground& ground_;
    const Program& program_;
    States& states_;
    Shortcut shortcut_;
    Stops stops_;
    Outcomes* out_ = nullptr;
    long long allowance_ = 0; // of the action in hand
};

} // namespace tabook::rules
