// What can still matter. At each step, each variable has a range outside which its value makes no difference: gold that
// is only ever asked to be 10 is as good at 50. Where nothing will read it, that range is empty.
#pragma once

#include "rules/analysis/flow.hpp"
#include "rules/analysis/range.hpp"

namespace tabook::rules {

class Needs {
  public:
    /// `first` are the ranges of the heroes.
    Needs(const Program& program, const Flow& flow, const Ranges& first);

    [[nodiscard]] const Ranges& at(int section, int step) const {
        return by_point_.empty() ? overall_ : item(by_point_, flow_.point(section, step));
    }
    /// All that each variable can ever be.
    [[nodiscard]] const Ranges& overall() const { return overall_; }
    /// What stands for the value of each variable where it does not matter.
    [[nodiscard]] const Values& stand_ins() const { return stand_ins_; }
    /// Whether a step may raise its variable.
    [[nodiscard]] bool may_raise(const Step& step) const;

  private:
    void settle();
    /// Works backwards through a section's code, or a use's. Returns whether anything changed.
    bool sweep(const Code& code, std::span<Ranges> needs, const Ranges& at_end, bool widens);
    [[nodiscard]] Ranges before(const Code& code, int at, std::span<const Ranges> needs, const Ranges& at_end);
    [[nodiscard]] Ranges on_entering(int section) const;
    void before_set(const Step& step, Ranges& needs) const;
    void demand(const Amount& amount, Range wanted, Ranges& needs) const;

    const Program& program_;
    const Flow& flow_;
    Ranges overall_;
    Ranges nothing_;
    Values stand_ins_;
    std::vector<Ranges> by_point_; // none in a program too large for that, where all matters everywhere
};

} // namespace tabook::rules
