// What a reader with a pencil is given to play by: worded rules and stat blocks.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/compose/rule_words.hpp"

namespace tabook {

/// The words of a book's rules, in which a section's number is no link.
RuleWords unlinked_words(const Job& job);

class GameText {
  public:
    /// With `sources`, each rule is shown as it was written too.
    GameText(const Job& job, Edition edition, bool sources);

    /// What stands in the place of a Rule node. `inner` are its children, worded; a choice's has only its own label.
    [[nodiscard]] Nodes rule(const SectionRule& rule, std::size_t index, Nodes inner) const;
    /// Whether `rule` words a labelled choice itself.
    static bool has_terms(const SectionRule& rule) {
        return rule.form == SectionRule::Form::choice && !rule.clauses.empty();
    }

  private:
    [[nodiscard]] Nodes sentence(const SectionRule& rule) const;
    [[nodiscard]] Nodes market_cell(const SectionRule& rule, std::size_t index) const;
    [[nodiscard]] Nodes choice(const SectionRule& rule, std::size_t index, Node link) const;
    [[nodiscard]] Node stat_block(const SectionRule& rule) const;
    [[nodiscard]] Node block(const char* name, std::size_t index, Nodes blocks) const;

    const Job& job_;
    const Game& game_;
    Edition edition_;
    bool sources_;
    RuleWords words_;
    RuleWords unlinked_;
};

} // namespace tabook
