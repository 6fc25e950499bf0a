// Plays on from a state with all outcomes of the dice at once, as far as the next states that are worth keeping.
#pragma once

#include "rules/analysis/distribution.hpp"
#include "rules/solver/states.hpp"

namespace tabook::rules {

struct Outcome {
    StateId state;
    double chance;
};
using Outcomes = std::vector<Outcome>;

/// What all parts of the solver share.
struct Context {
    Context(Program game, const Ranges& heroes);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() = default;

    Program program;
    Flow flow;
    Liveness liveness;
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

    Runner(Context& context, States& states, Shortcut shortcut = {}, Stops stops = {})
        : context_(context), program_(context.program), states_(states), shortcut_(std::move(shortcut)),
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
    /// Goes on with each outcome of a roll.
    void split(const Run& run, const Set& roll);
    void use(Run run, const Code& code, int at);
    [[nodiscard]] bool stops_at(const Run& run, const Step& step) const;
    [[nodiscard]] bool rolls_at(int section, int step) const {
        return item(context_.rolls, context_.flow.point(section, step));
    }
    void spend();

    Context& context_;
    const Program& program_;
    States& states_;
    Shortcut shortcut_;
    Stops stops_;
    Outcomes* out_ = nullptr;
    long long allowance_ = 0; // of the action in hand
};

} // namespace tabook::rules
