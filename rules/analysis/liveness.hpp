// Liveness, by ranges. At each step, each variable has a range outside which its value makes no difference: gold that
// is only ever asked to be 10 is as good at 50. Where nothing will read it, that range is empty.
#pragma once

#include "rules/analysis/flow.hpp"
#include "rules/analysis/range.hpp"

namespace tabook::rules {

class Liveness {
  public:
    /// `first` are the ranges of the heroes.
    Liveness(const Program& program, const Flow& flow, const Ranges& first);

    [[nodiscard]] const Ranges& at(int point) const { return by_point_.empty() ? overall_ : item(by_point_, point); }
    /// The steps of the uses, and the end of each, have points after those of the sections.
    [[nodiscard]] int point_in_use(int use, int step) const { return item(use_points_, use) + step; }
    /// All that each variable can ever be.
    [[nodiscard]] const Ranges& overall() const { return overall_; }
    /// What stands for the value of each variable where it does not matter.
    [[nodiscard]] const Values& stand_ins() const { return stand_ins_; }
    /// Whether a step may raise its variable.
    [[nodiscard]] bool may_raise(const Set& step) const;

  private:
    void settle();
    /// Works backwards through a section's code, or a use's. Returns whether anything changed.
    bool sweep(const Code& code, std::span<Ranges> live, const Ranges& at_end, bool widens);
    [[nodiscard]] Ranges before(const Code& code, int at, std::span<const Ranges> live, const Ranges& at_end);
    /// Whether a step makes any difference, given what is live after it.
    [[nodiscard]] bool matters(const Step& step, int at, const Ranges& after) const;
    [[nodiscard]] Ranges on_entering(int section) const;
    void before_set(const Set& step, Ranges& live) const;
    void before_use(int index, const Ranges& after, Ranges& live);
    void before_drop(const Drop& drop, Ranges& live) const;
    void demand(const Amount& amount, Range wanted, Ranges& live) const;

    const Program& program_;
    const Flow& flow_;
    Ranges overall_;
    Ranges nothing_;
    Values stand_ins_;
    std::vector<int> use_points_;  // the first of each
    std::vector<Ranges> by_point_; // none in a program too large for that, where all matters everywhere
};

} // namespace tabook::rules
