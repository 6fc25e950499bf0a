// The steps that rules are compiled to. A `to` is the index of another step of the same code.
#pragma once

#include "rules/amount.hpp"

#include <variant>

namespace tabook::rules {

/// The only step that rolls dice.
struct Set {
    int variable = 0;
    Amount amount{};
    bool quiet = false; // mere bookkeeping, of which the reader is not told
};
/// Jumps unless the condition holds.
struct Unless {
    Amount condition{};
    int to = none;
};
struct Jump {
    int to = 0;
};
struct Leave {
    int section = 0;
};

/// Something that a reader can do where they stand.
struct Option {
    enum class Kind { choice, offer, answer, secret, target };
    Kind kind = Kind::choice;
    Amount open{};
    int to = 0;
    int rule = none;
    int foe = none; // whom a target stands for. To read on is to pick the first foe who stands.
};
struct Stand {
    int again = 0;       // the step that follows a use
    bool usable = false; // whether things can be used here
    int onward = none;   // the step that reading on leads to; none at the foot of a section
    std::vector<Option> options{};
};
/// Yes leads to the next step.
struct Ask {
    int label = 0;
    Amount open{};       // whether yes is open
    int declined = none; // the step that no leads to
};

/// The reader gives up one thing of a kind, of their own choice. With no kind, they give up things of whichever is over
/// its limit, until all fit.
struct Drop {
    int kind = none;
};

/// For the reader to roll.
struct Pause {};
/// A conditional text.
struct Show {
    Amount condition{};
};
struct NextFoe {
    int index = 0;         // among the foes of its fight
    bool together = false; // all of them come at once
};

/// The next steps concern this one of the foes who fight together.
struct Face {
    int index = 0;
};
struct EndFight {};

template <class Kind, class... Kinds>
concept OneOf = (std::is_same_v<Kind, Kinds> || ...);
template <class Kind>
concept Decision = OneOf<Kind, Stand, Ask, Drop>;
template <class Kind>
concept Effect = OneOf<Kind, Set, Unless, Jump, Leave>;
/// It only tells the site what to show.
template <class Kind>
concept Display = OneOf<Kind, Pause, Show, NextFoe, Face, EndFight>;

template <class... Case> struct Cases : Case... { using Case::operator()...; };
template <class... Case> Cases(Case...) -> Cases<Case...>;

struct Step {
    using Kind = std::variant<Set, Unless, Jump, Leave, Stand, Ask, Drop, Pause, Show, NextFoe, Face, EndFight>;
    Kind kind;
    int rule = none; // the index of the section's rule that it comes from; for a stand, of the one that comes next

    template <class One> [[nodiscard]] bool is() const { return std::holds_alternative<One>(kind); }
    template <class One> [[nodiscard]] One* as() { return std::get_if<One>(&kind); }
    template <class One> [[nodiscard]] const One* as() const { return std::get_if<One>(&kind); }
    /// Null unless it rolls dice.
    [[nodiscard]] const Set* as_roll() const {
        const auto* set = as<Set>();
        return set != nullptr && has_dice(set->amount) ? set : nullptr;
    }
    /// No caller has a case for "any other", so that a new kind does not compile until each handles it.
    template <class... Case> auto visit(Case... cases) const { return std::visit(Cases<Case...>{cases...}, kind); }

    [[nodiscard]] bool is_decision() const {
        return std::visit([]<class One>(const One&) { return Decision<One>; }, kind);
    }
};
using Code = std::vector<Step>;

/// Calls `visit` on each amount that a step holds, with the rule that it comes from.
void each_amount(const Step& step, const std::function<void(const Amount&, int rule)>& visit);
/// Calls `visit` on each variable that a step reads, with the rule that does.
void each_read(const Step& step, const std::function<void(int variable, int rule)>& visit);
/// The steps of the same code that the one at `at` may lead to.
std::vector<int> steps_after(const Step& step, int at);
/// Those of all the code's stands.
std::vector<Option> options_in(const Code& code);

} // namespace tabook::rules
