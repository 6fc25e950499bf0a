// The odds of a game: what to ask of the search, in what order, within one budget.
#pragma once

#include "rules/solver/search.hpp"
#include "rules/solver/stuck_ways.hpp"
#include "rules/solver/trials.hpp"

namespace tabook::rules {

struct Question {
    /// Scores that are neither rolled nor given points, and things that the hero holds, with their values.
    std::vector<std::pair<int, int>> given{};
    Picks talents{};        // that the hero has; any others are picked as well as can be
    long long work = 0;     // in steps
    std::size_t memory = 0; // in bytes
    /// Told how much of the work is spent. It may throw, to stop.
    std::function<void(double)> progress = [](double) {};
};

struct RatedHero {
    Values rolled{};
    Picks picks{};   // the best that were found
    Values values{}; // with those
    Bounds chance{};
    double share = 1;
};

/// What the middling hero's chance is without a talent or an item.
struct Lack {
    int variable = 0;
    Bounds chance{};
};

struct Odds {
    Bounds chance{};
    bool exact = false;
    bool unbounded = false; // a score can grow for ever
    long long states = 0;
    std::vector<RatedHero> heroes{};
    RatedHero weakest{};
    RatedHero middling{};
    RatedHero strongest{};
    std::vector<Lack> lacks{};
    bool all_lacks = true; // whether there was time for each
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
    Solver(const Program& program, Question question);

    /// Its plays point into this solver. Throws TooMuch if the dice that a hero begins with cannot be listed.
    Odds solve();
    [[nodiscard]] const Flow& flow() const { return context_.flow; }

    // The strategy, once it is solved. Its program has some variables more than the book's.
    [[nodiscard]] const Program& program() const { return context_.program; }
    /// Gives a hero who has just been rolled their picks.
    [[nodiscard]] Values equipped(const Values& rolled, const Odds& odds) const;
    Action choose(const State& state, const std::vector<Action>& open) { return search_.choose(state, open); }

  private:
    [[nodiscard]] Search::Allowance up_to(double thorough, double hasty) const;
    [[nodiscard]] bool has_spent(double share) const { return context_.work >= up_to(share, share).hasty; }
    Bounds rate(const Values& hero, Search::Allowance allowance);
    /// Puts the likely best picks first, and returns the middling hero's chance with each that was tried.
    std::vector<std::pair<Picks, Bounds>> rank_picks(const Values& middling);
    void rate_heroes(Odds& odds);
    void weigh_lacks(Odds& odds);
    void try_out(Odds& odds);

    Question question_;
    std::vector<std::pair<int, int>> bars_; // for each item, the variable that keeps it from being gained
    Context context_;
    Search search_;
    std::vector<Picks> choices_;
    bool all_choices_ = true;
    std::vector<std::pair<Picks, Bounds>> tried_;
    bool forgot_ = false;
};

} // namespace tabook::rules
