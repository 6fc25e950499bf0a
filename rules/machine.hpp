// Plays a program, one die at a time. templates/site/script/game/visit.js is its twin.
#pragma once

#include "rules/program.hpp"

namespace tabook::rules {

/// Where a reader is, and all that they hold.
struct State {
    Values values{};
    int section = 0;
    int step = 0;
};

struct Action {
    enum class Kind { option, read_on, use, yes, no, drop };
    Kind kind = Kind::read_on;
    int index = 0; // among the stand's options, the program's uses, or for a drop its variables

    bool operator==(const Action&) const = default;
};

/// Gives a variable a value within its bounds. Returns the section that this sends the reader to, or none.
int assign(const Program& program, Values& values, int variable, int value);
/// Gives a score its starting value, or the hero an item.
void begin_with(const Program& program, Values& values, int variable, int value);
void enter(const Program& program, State& state, int section);
const Step& step_at(const Program& program, const State& state);
/// What can be done at a decision.
std::vector<Action> actions_at(const Program& program, const State& state);
bool is_stuck(const Program& program, const State& state);
/// The kinds that a drop may take from.
std::vector<int> kinds_of(const Program& program, const Drop& drop);
/// Takes an action, but for the code of a use. Returns whether it has sent the reader to a section.
bool take(const Program& program, State& state, Action action);
/// Does a step that is no decision, and moves `at` on. Returns the section that it leads to, or none.
int execute(const Program& program, const Step& step, Values& values, int& at, const Die& die = {});

/// Told of each step before it is done.
using Witness = std::function<void(const State&, const Step&)>;

class Machine {
  public:
    Machine(const Program& program, Die die, Witness witness = {})
        : program_(program), die_(std::move(die)), witness_(std::move(witness)) {}

    /// Rolls the scores. The talents and the points are still to be picked.
    [[nodiscard]] Values roll_hero() const;
    /// Goes on until the reader has something to decide, is stuck or reaches an ending; or, in a book that goes round
    /// for ever by itself, for very many steps. Returns what can be done there.
    std::vector<Action> advance(State& state) const;
    void act(State& state, Action action) const;

  private:
    const Program& program_;
    Die die_;
    Witness witness_;
};

} // namespace tabook::rules
