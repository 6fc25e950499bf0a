// Whom a sentence is for: "If you are Lucky", "If you roll 1-3", "If you have the key", "If you wish".
#pragma once

#include "filter/prose/throws.hpp"

namespace tabook::prose {

struct Condition {
    enum class Kind {
        always,
        passing,  // it holds for all who read it: "if you win", "if you are still alive"
        choice,   // the reader decides
        outcome,  // of a throw
        sheet,    // what the reader has
        likewise, // "if so"
        contrary, // "if not", "otherwise"
        unknown
    };
    Kind kind = Kind::always;
    std::string holds{};   // as a rule has it
    bool optional = false; // "if you have the flute and wish to play it"
    std::string against{}; // what a roll is compared with

    [[nodiscard]] bool is_known() const { return kind == Kind::outcome || kind == Kind::sheet; }
    [[nodiscard]] std::string fails() const;
};

/// What came before in the section.
struct Situation {
    const Game& game;
    const Throw* thrown = nullptr;
    std::string against{}; // as in "if it is greater"
    bool fought = false;
};

/// How many of a clause's first words are its condition, if it begins with one.
std::size_t condition_size(Words clause);
/// Known only if each word has its part in it.
Condition read_condition(Words words, const Situation& situation);

} // namespace tabook::prose
