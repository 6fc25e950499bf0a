// A book's game, compiled: what the site plays and the solver reasons about.
#pragma once

#include "rules/step.hpp"
#include "rules/variable.hpp"

#include <optional>

namespace tabook::rules {

struct Scene {
    /// A way into another book ends plainly.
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

/// One of the sheet's `kinds`, such as weapons.
struct ItemKind {
    std::string key{};
    Members members{};
    Members with_bonus{}; // those that can make a difference to the best bonus, or to the total
    std::optional<Amount> limit{};
};

struct TalentGroup {
    int choose = 1;
    std::vector<int> talents{};
};

/// What the reader adds to the scores once they are rolled.
struct Points {
    int share = 0;
    std::vector<int> among{};
};

struct Program {
    std::vector<Variable> variables{};
    std::vector<Table> tables{};
    std::vector<Beginning> beginnings{};
    std::vector<ItemKind> kinds{};
    std::vector<TalentGroup> talent_groups{};
    Points points{};
    std::vector<int> carried{}; // what a hero may bring from another book, with `veteran`
    std::vector<Use> uses{};
    std::vector<std::string> labels{}; // of what is asked
    std::vector<Scene> scenes{};       // by section; after those, one for each way into another book
    int start = 0;
    std::vector<int> other_starts{}; // that the matter links to, other than the start
    std::vector<int> entries{};      // that other books lead to

    [[nodiscard]] const Variable& variable(int index) const { return item(variables, index); }
    [[nodiscard]] const Scene& scene(int section) const { return item(scenes, section); }
    [[nodiscard]] std::vector<int> variables_of(Variable::Kind kind) const;
    /// `op` is one of those that read a kind.
    [[nodiscard]] Amount of_kind(Op op, int kind) const {
        const ItemKind& own = item(kinds, kind);
        return {op, kind, {}, op == Op::best || op == Op::total ? own.with_bonus : own.members};
    }
    /// What a change to this variable may make run out: itself, or for a start its score.
    [[nodiscard]] int score_behind(int index) const {
        return variable(index).kind == Variable::Kind::start ? score_of(index) : index;
    }
};

} // namespace tabook::rules
