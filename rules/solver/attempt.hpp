// One pass for one cohort by one method: a task for a thread. It changes nothing but itself until it is applied.
#pragma once

#include "rules/solver/cohort.hpp"
#include "rules/solver/solution.hpp"

namespace tabook::rules {

/// Solutions for the middling hero, from which plays are drawn.
struct Guides {
    std::shared_ptr<const Solution> hopeful; // an upper bound
    std::shared_ptr<const Solution> stingy;  // the latest lower bound of the whole game
    std::shared_ptr<const Solution> best;    // the highest lower bound
    Picks picks;                             // of that one
    double chance = -1;
    bool is_hope_new = false; // no restricted game has been drawn from it yet
};

class Attempt {
  public:
    Attempt(const Model& model, Fights& fights, Cohort& cohort, Method method, Budget budget, bool keeps_all)
        : model_(model), fights_(fights), cohort_(cohort), method_(method), budget_(budget), keeps_all_(keeps_all),
          precision_(cohort.of(method).precision) {}

    void run(const Guides& guides);
    /// Narrows the heroes' bounds, and sets the cohort's next pass by this method.
    void apply();

    [[nodiscard]] const Cohort& cohort() const { return cohort_; }
    [[nodiscard]] Method method() const { return method_; }
    [[nodiscard]] long long work() const { return budget_.spent; }

    /// If it was to keep all, and has come to its end.
    std::shared_ptr<const Solution> solution;
    Picks picks; // of a lower bound
    long long nodes = 0;
    bool met_horizon = false;

  private:
    struct Rating {
        double chance = 0;
        std::size_t choice = 0;
    };

    std::unique_ptr<const Restriction> restricted_game(const Guides& guides);
    void rate(const Solution& solved, Budget& budget);
    [[nodiscard]] int blurred_score() const;
    void plan_next(double gain);

    const Model& model_;
    Fights& fights_;
    Cohort& cohort_;
    Method method_;
    Budget budget_;
    bool keeps_all_;
    Precision precision_;
    std::vector<Rating> ratings_; // by hero; none if it was over its budget
    std::size_t best_choice_ = 0;
    bool is_exact_ = false;
    std::map<int, double> merged_;
    double slack_ = 0;
};

} // namespace tabook::rules
