// Compiles the rounds of one fight.
#pragma once

#include "filter/game/steps.hpp"

namespace tabook {

/// Rules know one foe at a time. Of foes who fight together, each has hidden variables for the scores that can change,
/// which are loaded into the foe's own while rules concern that one.
class FightWriter {
  public:
    /// The fight is the section's rule of this `index`.
    FightWriter(const Game& game, const std::vector<SectionRule>& rules, int index, StepWriter& steps);

    /// `write_text` writes the rest of the fight's div, and ends with the stand before a round.
    void write(const std::function<void()>& write_text);
    /// After a rule in that text, whose steps begin at `first`. A foe whom it leaves at 0 fights no round.
    void after_rule(int first);

    [[nodiscard]] int rule() const { return index_; }
    /// The foes whom a reader can pick in the place of the first who stands.
    [[nodiscard]] std::vector<int> other_targets() const;
    [[nodiscard]] rules::Amount can_target(int foe) const;
    /// The steps of that choice.
    void target(int foe);

  private:
    void write_alone(int foe, const std::function<void()>& write_text);
    void write_together(const std::function<void()>& write_text);
    void begin_round();
    void end_rounds(int top, const rules::Amount& life);
    void keep_changing_scores();
    void load(int foe);
    void store(int foe);
    void face_first();
    [[nodiscard]] int value_of(int foe, std::size_t score) const;
    [[nodiscard]] rules::Amount stands(int foe) const;
    [[nodiscard]] rules::Amount any_stands() const;
    [[nodiscard]] rules::Amount is_picked(int foe) const;

    const Game& game_;
    const std::vector<SectionRule>& rules_;
    const SectionRule& fight_;
    int index_;
    StepWriter& steps_;
    std::vector<int> scores_; // a foe's, and then the terms
    int life_;                // the last of the foe's scores
    std::vector<int> blows_;  // the steps that leave the rounds
    // Only where foes fight together:
    std::map<std::pair<int, int>, int> kept_; // by foe and score
    int picked_ = rules::none;
    std::vector<int> pickings_; // the steps that lead from a target to the round
};

} // namespace tabook
