// What one section's words say, as far as no rule does it yet.
#pragma once

#include "filter/prose/coverage.hpp"

namespace tabook::prose {

/// What the sections of one book share.
struct Reading {
    Reading(const Book& book, const Sources& sources);

    const Book& book;
    const Sources& sources;
    Vocabulary vocabulary;
    std::map<std::size_t, std::vector<const Clause*>> prices{}; // on the choices that lead to each section
    std::set<int> given{};                                      // what a hero begins with, or some rule gives
};

struct Telling {
    /// The book must have a sheet.
    Telling(std::size_t section, Reading& reading);

    /// As a rule has it. Empty if it is not sure.
    [[nodiscard]] std::string step_for(const Change& change) const;
    /// Whether every reader comes to a branch, unless they have turned elsewhere.
    [[nodiscard]] bool is_for_all(std::size_t branch) const;

    Reading& reading;
    const Game& game;
    const Section& section;
    const Script script;
    const std::vector<StatBlock> fights;
    const std::vector<Branch> branches;
    const Coverage coverage;
    std::vector<std::vector<Change>> changes{}; // of each branch
};

} // namespace tabook::prose
