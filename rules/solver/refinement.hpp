// Narrows the bounds of some cohorts within one budget, always where the gap weighs most for the work.
#pragma once

#include "rules/solver/attempt.hpp"

#include <list>

namespace tabook::rules {

/// What all of a solving may take.
struct Allowance {
    long long work = 0;           // in steps, on all threads together; time that one of them idles counts too
    std::size_t memory = 0;       // in bytes
    std::function<void()> tick{}; // it may throw, to stop
};

class Refinement {
  public:
    Refinement(const Model& model, Fights& fights, Allowance allowance)
        : model_(model), fights_(fights), allowance_(std::move(allowance)) {}

    /// The first is the middling hero alone, whose solutions guide the others.
    void add(Cohort cohort) { cohorts_.push_back(std::move(cohort)); }
    /// Leaves the cohorts so far as they are.
    void set_aside() {
        for (Cohort& cohort : cohorts_) cohort.weight = 0;
    }
    /// Makes one round of attempts, without passing this share of the work by much. Returns whether any was left to
    /// make.
    bool advance(double until);
    /// Runs other tasks on the same threads.
    void run(const std::vector<std::function<void()>>& tasks);
    /// For one such task.
    [[nodiscard]] Budget budget(long long work) const;

    [[nodiscard]] double share_spent() const {
        return static_cast<double>(spent_) / static_cast<double>(allowance_.work);
    }
    [[nodiscard]] const Cohort& middling() const { return cohorts_.front(); }
    [[nodiscard]] const Guides& guides() const { return guides_; }
    [[nodiscard]] long long nodes() const { return nodes_; }
    /// Whether a score's horizon has kept an upper bound up.
    [[nodiscard]] bool met_horizon() const { return met_horizon_; }

  private:
    struct Candidate {
        Cohort* cohort;
        Method method;
        long long cost;
        double worth; // the gap that it may close, for each step
    };

    void split_costly();
    [[nodiscard]] bool is_open(const Cohort& cohort, Method method) const;
    std::vector<Candidate> candidates(long long most);
    std::vector<Candidate> next_round(long long left);
    void learn_from(const Attempt& attempt);

    const Model& model_;
    Fights& fights_;
    Allowance allowance_;
    std::list<Cohort> cohorts_;
    Guides guides_;
    std::atomic<bool> stopped_ = false;
    long long spent_ = 0;
    long long nodes_ = 0;
    bool met_horizon_ = false;
};

} // namespace tabook::rules
