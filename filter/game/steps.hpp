// Compiles rules into steps. It knows nothing of where they stand in a section.
#pragma once

#include "filter/game/terms.hpp"

#include <map>
#include <set>

namespace tabook {

class StepWriter {
  public:
    /// `program` gains the labels, and the variables that only the steps know of.
    StepWriter(const Game& game, rules::Program& program);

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
    void set_quietly(int variable, rules::Amount amount) { add(rules::Set{variable, std::move(amount), true}); }
    /// Whether a step from `first` on sets this variable.
    [[nodiscard]] bool has_set(int variable, int first) const;
    /// A variable that is 0 as the section begins, and that no rule can name.
    int hidden(int min = 0, int max = 1);
    /// Hands none of those so far out again: a use runs in the middle of a section's code.
    void keep_hidden() { hidden_.clear(); }
    /// Writes what happens only if `condition` holds.
    void guarded(const rules::Amount& condition, const std::function<void()>& write);

    /// `latch`, if any, is the variable that holds whether the last `if` held, for an `else` here or in the next rule.
    void write(Clauses clauses, int latch = rules::none);
    /// The sheet's rules, as a part of the rule that calls them.
    void write(const WrittenRules& list) { write_list(list, false); }
    /// The sheet's rules, each as one in its own right, after which all must fit.
    void write_each(const WrittenRules& list) { write_list(list, true); }
    /// A talent's `do`. It moves the start of a score that could not otherwise pass it.
    void write_gift(const WrittenRules& list);
    /// The code of a use, which can ask nothing. Returns whether it may leave a kind over its limit.
    bool write_use(const WrittenRules& list);
    /// Ends a rule. If that may have left a kind over its limit, the reader drops things.
    void fit();
    void note_crowded() { crowded_ = true; }

    /// The `if`s before anything happens, which are taken off the clauses.
    static rules::Amount take_conditions(Clauses& clauses);
    /// That every `pay` can be met.
    [[nodiscard]] rules::Amount affordable(Clauses clauses) const;
    /// That an offer can be paid for, and gives something.
    [[nodiscard]] rules::Amount worth_taking(Clauses clauses) const;

  private:
    void write_if(Clauses clauses, int latch);
    void write_question(Clauses clauses, int latch);
    void write_change(const Clause& clause);
    void write_list(const WrittenRules& list, bool fits);
    void write_leave(std::size_t section);
    void write_note(const Clause& clause);
    void write_drops(const Clause& clause);
    void write_with_start(const Clause& clause);
    void note_crowding(const Clause& clause);
    /// For an amount that is needed more than once. The reader sees its dice.
    int tally();

    const Game& game_;
    rules::Program& program_;
    rules::Code code_;
    using Bounds = std::pair<int, int>;
    std::map<Bounds, std::vector<int>> hidden_;
    std::map<Bounds, std::size_t> hidden_used_;
    int tally_ = rules::none;
    std::set<int> filling_;  // the variables that fill a kind with a limit
    std::set<int> limiting_; // those that a limit reads
    std::set<int> starting_; // the scores whose starts move with them
    bool crowded_ = false;   // a kind may be over its limit
    bool in_use_ = false;
    std::size_t total_ = 0;
    Place place_;
    int rule_ = rules::none;
    bool waits_ = false;
};

} // namespace tabook
