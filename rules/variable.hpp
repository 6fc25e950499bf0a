// What a game keeps count of, and the one table of its kinds.
#pragma once

#include "rules/amount.hpp"

#include <array>
#include <string>

namespace tabook::rules {

// Variables that every game has.
constexpr int roll_variable = 0;
constexpr int round_variable = 1;

/// Each score is followed by the variable that holds its starting value.
constexpr int start_of(int score) { return score + 1; }
constexpr int score_of(int start) { return start - 1; }

struct Variable {
    enum class Kind {
        score,
        start, // a score's starting value
        item,
        codeword,
        talent,
        veteran, // the hero comes from another book
        owed,    // a talent has been chosen, and its `do` is still to happen
        seen,    // a section has been visited
        noted,   // a section's number is the noted one
        foe,
        term, // of a fight
        scratch,
    };
    Kind kind = Kind::scratch;
    std::string key{}; // as rules call it
    int min = -largest_value;
    int max = largest_value;
    bool capped = false; // a score that never passes its start
    int zero = none;     // the section that a score leads to when it runs out
    std::string was{};   // its first key, if it has been renamed
    int owed = none;     // the variable of that kind, for a talent that has a `do`

    /// What readers' saves know it by.
    [[nodiscard]] const std::string& first_key() const { return was.empty() ? key : was; }
    [[nodiscard]] bool is_mark() const;
    [[nodiscard]] bool is_passing() const;
    [[nodiscard]] bool is_found() const;
};

/// When a reader is told a variable's name.
enum class Told { at_once, when_found, never };

struct KindTraits {
    Variable::Kind kind;
    std::string_view word; // in JSON, and in the site's keyed marks
    Told told;
    std::string_view keys{};    // that an entry of the sheet may have; none if the sheet does not declare this kind
    std::string_view heading{}; // the phrase over its box on the printed sheet, if it is found
    char sigil = 0;             // before its id on the site, if that hides its key
    bool mark = false;          // it is held or not
    bool passing = false;       // it is 0 as each section begins
};

/// In the order of `Variable::Kind`.
inline constexpr auto variable_kinds = [] {
    using enum Variable::Kind;
    return std::to_array<KindTraits>({
        {score, "score", Told::at_once, "name start min max zero use say was kind size bonus listed"},
        {start, "start", Told::at_once},
        {item, "item", Told::when_found, "name start use say was kind size bonus", "game-items", '+', true},
        {codeword, "codeword", Told::when_found, "name was", "game-codewords", '#', true},
        {.kind = talent, .word = "talent", .told = Told::at_once, .keys = "name was do say", .mark = true},
        {.kind = veteran, .word = "veteran", .told = Told::at_once, .mark = true},
        {.kind = owed, .word = "owed", .told = Told::never, .sigil = '@'},
        {.kind = seen, .word = "seen", .told = Told::never, .sigil = '@'},
        {.kind = noted, .word = "noted", .told = Told::never, .sigil = '@'},
        {.kind = foe, .word = "foe", .told = Told::at_once, .keys = "name was", .passing = true},
        {.kind = term, .word = "term", .told = Told::never, .passing = true},
        {.kind = scratch, .word = "scratch", .told = Told::never, .passing = true},
    });
}();

constexpr const KindTraits& traits_of(Variable::Kind kind) { return variable_kinds[static_cast<std::size_t>(kind)]; }
static_assert(traits_of(Variable::Kind::scratch).kind == Variable::Kind::scratch, "each kind needs a row");

inline bool Variable::is_mark() const { return traits_of(kind).mark; }
inline bool Variable::is_passing() const { return traits_of(kind).passing; }
inline bool Variable::is_found() const { return traits_of(kind).told == Told::when_found; }

} // namespace tabook::rules
