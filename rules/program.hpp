// A book's game, compiled: what the site plays and the solver reasons about.
#pragma once

#include "rules/step.hpp"
#include "rules/variable.hpp"

namespace tabook::rules {

struct Scene {
    enum class End { no, plain, victory, death };
    Code code{};
    End end = End::no;
};

/// What a reader can do with a score or an item. Its code asks nothing.
struct Use {
    int variable = 0;
    Amount open{};
    Code code{};
};

/// How a score or an item begins.
struct Beginning {
    int variable = 0;
    Amount amount{};
};

struct Program {
    std::vector<Variable> variables{};
    std::vector<Table> tables{};
    std::vector<Beginning> beginnings{};
    int talents_chosen = 0;
    std::vector<Use> uses{};
    std::vector<std::string> labels{}; // of what is asked
    std::vector<Scene> scenes{};       // by section
    int start = 0;
    std::vector<int> other_starts{}; // that the matter links to, other than the start

    [[nodiscard]] const Variable& variable(int index) const { return item(variables, index); }
    [[nodiscard]] const Scene& scene(int section) const { return item(scenes, section); }
    [[nodiscard]] std::vector<int> variables_of(Variable::Kind kind) const;
    /// What a change to this variable may make run out: itself, or for a start its score.
    [[nodiscard]] int score_behind(int index) const {
        return variable(index).kind == Variable::Kind::start ? score_of(index) : index;
    }
};

} // namespace tabook::rules
