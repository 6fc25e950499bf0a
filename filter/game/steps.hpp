// Compiles rules into steps. It knows nothing of where they stand in a section.
#pragma once

#include "filter/game/terms.hpp"

namespace tabook {

class StepWriter {
  public:
    /// `program` gains the labels, and the variables that only the steps know of.
    StepWriter(const Game& game, rules::Program& program) : game_(game), program_(program) {}

    /// Begins the code of a section or a use.
    void begin(Place place);
    rules::Code finish() { return std::move(code_); }
    /// The section's rule that the next steps come from, and whether the reader is to roll their dice.
    void set_rule(int rule, bool waits);

    [[nodiscard]] int here() const { return static_cast<int>(code_.size()); }
    /// Returns its index.
    int add(rules::Step::Kind step);
    template <class Kind> Kind& at(int index) { return std::get<Kind>(rules::item(code_, index).kind); }
    void set(int variable, rules::Amount amount);
    /// Whether a step from `first` on sets this variable.
    [[nodiscard]] bool has_set(int variable, int first) const;
    /// A variable that is 0 as the section begins, and that no rule can name.
    int hidden();
    /// Hands none of those so far out again: a use runs in the middle of a section's code.
    void keep_hidden() { hidden_.clear(); }
    /// Writes what happens only if `condition` holds.
    void guarded(const rules::Amount& condition, const std::function<void()>& write);

    /// `latch`, if any, is the variable that holds whether the last `if` held, for an `else` here or in the next rule.
    void write(Clauses clauses, int latch = rules::none);
    void write(const WrittenRules& list);

    /// The `if`s before anything happens, which are taken off the clauses.
    static rules::Amount take_conditions(Clauses& clauses);
    /// That every `pay` can be met.
    [[nodiscard]] rules::Amount affordable(Clauses clauses) const;
    /// That an offer or a use can be paid for, and gives something.
    [[nodiscard]] rules::Amount worth_taking(Clauses clauses) const;

  private:
    void write_if(Clauses clauses, int latch);
    void write_question(Clauses clauses, int latch);
    void write_change(const Clause& clause);

    const Game& game_;
    rules::Program& program_;
    rules::Code code_;
    std::vector<int> hidden_;
    std::size_t hidden_used_ = 0;
    std::size_t total_ = 0;
    Place place_;
    int rule_ = rules::none;
    bool waits_ = false;
};

} // namespace tabook
