// What one section's words say, as far as no rule does it yet.
#pragma once

#include "filter/model/graph.hpp"
#include "filter/prose/coverage.hpp"

namespace tabook::prose {

/// What the sections of one book share.
struct Reading {
    Reading(const Book& book, const Sources& sources);

    /// Whether a hero begins with it, or a rule on some way to the section gives it.
    bool can_hold(int variable, std::size_t section);

    const Book& book;
    const Sources& sources;
    Vocabulary vocabulary;
    std::map<std::size_t, std::vector<const Clause*>> prices{}; // on the choices that lead to each section

  private:
    std::set<int> given_;                            // by the sheet itself
    std::map<int, std::vector<std::size_t>> givers_; // the sections with a rule that gives each
    std::map<int, std::vector<bool>> reached_;       // from those
    Graph graph_;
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
