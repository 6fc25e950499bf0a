// A game as the solver sees it: the program, and what is known of it before any solving. All threads share one.
#pragma once

#include "rules/analysis/liveness.hpp"
#include "rules/diagrams/diagrams.hpp"

namespace tabook::rules {

/// The values that can be held, and can be told apart, at each point; for some heroes.
class Domains {
  public:
    Domains(const Program& program, const Flow& flow, const Liveness& liveness, const Ranges& heroes);

    [[nodiscard]] bool is_reached(int point) const {
        return point >= count(by_point_) || !item(by_point_, point).empty();
    }
    [[nodiscard]] const Ranges& held(int point) const {
        return point >= count(by_point_) || !is_reached(point) ? overall_ : item(by_point_, point);
    }
    /// Any other value that can be held does as the nearest of these.
    [[nodiscard]] Range distinct(int point, int variable) const;
    [[nodiscard]] const Ranges& overall() const { return overall_; }

  private:
    const Liveness& liveness_;
    Ranges overall_;
    std::vector<Ranges> by_point_; // none in a program too large for that
};

struct Model {
    Model(Program game, Ranges all_heroes);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    ~Model() = default;

    [[nodiscard]] int point(const State& state) const { return flow.point(state.section, state.step); }
    [[nodiscard]] bool is_loop_top(int point) const { return item(loop_tops, point); }

    Program program;
    Flow flow;
    Ranges heroes;
    Liveness liveness;
    Domains domains;
    Layout layout;
    Ranges moves;                // by variable: how far down and up the rules take it, if each is done once
    std::vector<bool> loop_tops; // by point: whether the rounds of a fight begin there
};

} // namespace tabook::rules
