// A book's game, compiled: what the site plays and the solver reasons about.
#pragma once

#include "rules/amount.hpp"

#include <string>

namespace tabook::rules {

constexpr int none = -1;
// Variables that every game has.
constexpr int roll_variable = 0;
constexpr int round_variable = 1;

/// Steps, sections and variables are counted in ints, so that there can be `none`.
template <class List> decltype(auto) item(List& list, int index) { return list[static_cast<std::size_t>(index)]; }
template <class List> int count(const List& list) { return static_cast<int>(list.size()); }

struct Variable {
    /// `start` is a score's starting value, and `seen` says that a section has been visited. From `foe` on, they are 0
    /// as each section begins.
    enum class Kind { score, start, item, codeword, talent, seen, foe, scratch };
    Kind kind = Kind::scratch;
    std::string key{}; // as rules call it
    int min = -largest_value;
    int max = largest_value;
    bool capped = false; // a score that never passes its start, which is the next variable
    int zero = none;     // the section that a score leads to when it runs out

    [[nodiscard]] bool is_mark() const { return kind == Kind::item || kind == Kind::codeword || kind == Kind::talent; }
    [[nodiscard]] bool is_passing() const { return kind >= Kind::foe; }
};

/// Something that a reader can do where they stand.
struct Option {
    enum class Kind { choice, offer, answer, secret };
    Kind kind = Kind::choice;
    Amount open{};
    int to = 0;
    int rule = none;
};

struct Step {
    enum class Do {
        set,    // `variable` to `amount`
        unless, // `amount` holds, go on at `to`
        jump,   // to `to`
        leave,  // for the section `to`
        stand,  // among `options`; reading on leads to `to`, if anything follows. A use goes on at `variable`.
        ask,    // yes or no, if `amount` holds; no goes on at `to`. `variable` is the label's index.
        // The rest only tell the site what to show.
        pause, // for the reader to roll
        show,  // a conditional text, if `amount` holds
        foe,   // the one of index `to` steps up; none ends the fight
    };
    Do what = Do::jump;
    int variable = none;
    Amount amount{};
    int to = none;
    int rule = none; // the index of the section's rule that it comes from; for a stand, of the one that comes next
    std::vector<Option> options{};
    bool usable = false; // a stand at which things can be used

    [[nodiscard]] bool is_decision() const { return what == Do::stand || what == Do::ask; }
    [[nodiscard]] bool only_shows() const { return what >= Do::pause; }
};
using Code = std::vector<Step>;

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

    [[nodiscard]] const Variable& variable(int index) const { return variables[static_cast<std::size_t>(index)]; }
    [[nodiscard]] const Scene& scene(int section) const { return scenes[static_cast<std::size_t>(section)]; }
    [[nodiscard]] std::vector<int> variables_of(Variable::Kind kind) const;
};

} // namespace tabook::rules
