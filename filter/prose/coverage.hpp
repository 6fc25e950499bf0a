// Whether what a sentence says is done by a rule that stands elsewhere, as `[]{lose 1 stamina}` does.
#pragma once

#include "filter/prose/branches.hpp"
#include "filter/prose/changes.hpp"

namespace tabook::prose {

class Coverage {
  public:
    /// `paid` are the prices on the choices that lead to the section.
    Coverage(const Section& section, Words words, std::span<const Clause* const> paid, const Game& game,
             Vocabulary& vocabulary);

    [[nodiscard]] bool covers(const Change& change, Words sentence) const;
    /// Whether a rule with no words of its own changes that by another amount, so that the author must look.
    [[nodiscard]] bool touches(int variable) const;
    /// Whether a rule or a foe's terms make this section's fight differ from others.
    [[nodiscard]] bool varies_fight() const { return varies_fight_; }
    [[nodiscard]] bool covers_throw() const { return rolls_; }
    [[nodiscard]] bool covers_condition(const Branch& branch) const;

  private:
    struct Step {
        const Clause* clause;
        const Word* told = nullptr; // the sentence that tells of it, which is then the only one that it covers
    };
    void add(const WrittenRule& rule, const Word* sentence, Words own_words);

    const Game& game_;
    std::vector<Step> steps_;
    std::set<int> explained_; // the scores that a use, fleeing or each section changes
    bool gives_aid_ = false;  // a thing that the sheet's own rules reckon with
    bool varies_fight_ = false;
    bool rolls_ = false;
};

} // namespace tabook::prose
