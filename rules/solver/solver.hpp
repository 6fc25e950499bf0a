// The odds of a game: what to ask, in what order, within one budget.
#pragma once

#include "rules/solver/best_play.hpp"
#include "rules/solver/refinement.hpp"
#include "rules/solver/strategy.hpp"
#include "rules/solver/survey.hpp"

#include <deque>

namespace tabook::rules {

struct Odds;

struct Question {
    /// Scores that are neither rolled nor given points, and things that the hero holds, with their values.
    std::vector<std::pair<int, int>> given{};
    Picks talents{};         // that the hero has; any others are picked as well as can be
    long long work = 0;      // in steps
    std::size_t memory = 0;  // in bytes
    double close_enough = 0; // a gap that is not worth a long wait
    /// Told how much of the work is spent, and of the heroes' chances so far. It may throw, to stop.
    std::function<void(double, const Odds&)> progress = [](double, const Odds&) {};
};

/// What the middling hero's chance is without a talent or an item.
struct Lack {
    int variable = 0;
    Bounds chance{};
};

struct Odds {
    Bounds chance{};
    bool exact = false;
    bool unbounded = false; // a score may grow for ever
    long long states = 0;
    std::vector<RatedHero> heroes{};
    RatedHero weakest{};
    RatedHero middling{};
    RatedHero strongest{};
    std::vector<Lack> lacks{};
    Trials best{};
    bool best_of_all = false; // whether those are trials of all heroes, or of the middling one
    Trials random{};
    std::optional<Play> walkthrough{};
    std::vector<StuckWay> stuck{};
    /// By point, where some reader comes. Empty unless all readers were followed to the end.
    std::vector<bool> passed{};
};

class Solver {
  public:
    /// Throws TooMuch if the dice that a hero begins with cannot be listed.
    Solver(const Program& program, Question question);

    /// Its plays point into this solver.
    const Odds& solve();
    [[nodiscard]] const Flow& flow() const { return model_.flow; }

    // Once it is solved. Its program has some variables more than the book's.
    [[nodiscard]] const Program& program() const { return model_.program; }
    /// Gives a hero who has just been rolled their picks.
    [[nodiscard]] Values equipped(const Values& rolled) const;
    /// For all heroes if `Odds::best_of_all`, and else for the middling one. Null if there was no time to find any.
    [[nodiscard]] std::unique_ptr<Strategy> strategy();

  private:
    [[nodiscard]] RatedHero unrated(Values rolled, double share) const;
    /// Whether there are few enough ways to pick for each to be looked at.
    [[nodiscard]] bool has_all_choices() const;
    [[nodiscard]] Bounds chance() const;
    void rate_heroes();
    void weigh_lacks();
    void solve_for_all_heroes();
    [[nodiscard]] long long trial_steps() const { return std::clamp(question_.work / 100, 100'000LL, 10'000'000LL); }
    Trials best_trials();
    std::optional<Play> walkthrough();
    [[nodiscard]] Trials random_trials() const;
    void survey();

    Question question_;
    std::vector<std::pair<int, int>> bars_; // for each item, the variable that keeps it from being gained
    Model model_;
    Fights fights_;
    Refinement refinement_;
    std::vector<Picks> choices_;
    Odds odds_;
    RatedHero guide_; // the middling hero again, for the strategy
    std::deque<RatedHero> lacking_;
    std::shared_ptr<const Solution> solution_; // that the strategy is read from
};

} // namespace tabook::rules
