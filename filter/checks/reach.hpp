// What a reader can have reached, who has been in some sections and in no others. A free sample holds no more than
// this, and neither does what a sealed site leaves in the open.
//
// A section's own rules stand in its text, so they all count, whatever they ask. The sheet's rules count only as far
// as they can happen: a `use` if its thing can be held, a `zero` if its score can fall, and a step of `each-section`,
// of `round` or of a called rule if its conditions can hold. What can happen once is taken to happen at any time, and
// any number of times. A score that no rule changes is left to the reader's pencil, and can be anything.
#pragma once

#include "filter/model/graph.hpp"
#include "rules/analysis/range.hpp"

#include <map>
#include <set>

namespace tabook {

/// Steps that cannot happen, by their index. Each has the variables of which one would first have to leave its range.
using BarredSteps = std::map<int, std::set<int>>;

class Reach {
  public:
    /// `sections` marks where the reader can have been. The book must outlive this.
    Reach(const Book& book, std::vector<bool> sections, Editions editions = {});

    /// Where the sheet's rules can send that reader. Whoever marks those too must ask again.
    [[nodiscard]] const std::set<std::size_t>& targets() const { return targets_; }
    /// Where the secret ways lead that this reader can know of.
    [[nodiscard]] std::vector<std::size_t> secret_targets() const;
    [[nodiscard]] bool can_hold(int variable) const { return rules::item(ranges_, variable).high > 0; }
    [[nodiscard]] bool can_run_out(int score) const { return lowered_.contains(score) && can_hold(score); }
    [[nodiscard]] bool meets_foes() const { return meets_foes_; }

    [[nodiscard]] BarredSteps barred_in(std::size_t section) const;
    [[nodiscard]] BarredSteps barred_in(const rules::Use& use) const;

    /// The variables that this step, if it happened, could take where that reader's cannot go.
    [[nodiscard]] std::vector<int> widened_by(const rules::Set& set) const;

  private:
    /// What a step can make of a variable.
    struct Change {
        int variable;
        rules::Range range;
        bool empties; // it can turn something into nothing
    };

    [[nodiscard]] std::vector<Change> changes_of(const rules::Set& set) const;
    [[nodiscard]] bool can_meet_needs(std::size_t from, std::size_t target) const;
    void admit(const Change& change);
    void admit_scores_kept_by_hand();
    void follow(const rules::Code& code, const BarredSteps& barred, const Section* section);
    void follow_unplayed_rules(const Section& section, const rules::Code& code);

    const Game& game_;
    const Book& book_;
    std::vector<bool> sections_;
    rules::Ranges bounds_;
    rules::Ranges ranges_;
    std::set<int> lowered_;
    std::set<std::size_t> targets_;
    bool meets_foes_ = false;
};

/// Whether the section's text shows this way. A secret way it does not, and a `go` in a rule that it calls is the
/// sheet's.
bool is_own_way(const Section& section, const Choice& choice);

} // namespace tabook
