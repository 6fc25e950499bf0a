// Finds the best play. States are explored depth first; each strongly connected component is solved as soon as it is
// complete, by iteration, and then only its states' chances and best actions are kept.
#pragma once

#include "rules/solver/fights.hpp"
#include "rules/solver/policy.hpp"

#include <set>

namespace tabook::rules {

/// A chance that some play really has, and one that no play beats.
struct Bounds {
    double low = 0;
    double high = 1;

    [[nodiscard]] bool meet() const { return high - low < 1e-8; }
};

class Search {
  public:
    /// In the steps of `Context::work`. Past `thorough`, a new state tries only its likeliest action; past `hasty`, or
    /// past the memory, it is left unknown.
    struct Allowance {
        long long thorough = 0;
        long long hasty = 0;
    };

    /// `tick` is called now and then, and may throw.
    Search(Context& context, std::size_t memory, std::function<void()> tick);

    Bounds solve(const Values& hero, Allowance allowance);
    /// The best of the actions that are open; in a state that was not explored, the likeliest.
    Action choose(const State& state, const std::vector<Action>& open);

    /// Where there is no time to try all actions, others will do as this hero, who has been solved, does.
    void set_example(Values hero) { example_ = std::move(hero); }

    /// Forgets all states. From now on, those in which a score without bounds lies beyond `horizon` are left unknown.
    void restart(int horizon);
    void forget() { restart(horizon_); }
    [[nodiscard]] bool met_horizon() const { return met_horizon_; }
    /// Whether some action has been left untried.
    [[nodiscard]] bool was_partial() const { return was_partial_; }
    [[nodiscard]] bool is_crowded() const { return bytes() > memory_ / 2; }
    [[nodiscard]] long long states_seen() const { return seen_; }
    /// The sections at whose foot a reader had nothing open.
    [[nodiscard]] const std::set<int>& stuck() const { return stuck_; }

  private:
    static constexpr std::uint32_t unseen = 0;
    static constexpr std::uint32_t solved = 1;
    static constexpr std::uint32_t first_place = 2;

    struct Known {
        Bounds chance{0, 0};
        std::uint32_t place = unseen; // or, counted from `first_place`, among the open states
        std::uint32_t best = 0;       // among its actions
    };
    /// One action of an open state. Its outcomes run up to `end`, from where those of the one before end.
    struct Branch {
        Action action;
        std::uint32_t index;
        std::uint32_t end;
    };
    /// A state whose component is not complete yet. Its branches and outcomes run up to those of the next.
    struct Open {
        StateId id;
        std::uint32_t branches;
        std::uint32_t outcomes;
        std::uint32_t reaches; // the lowest place that it leads to
        int point;
        bool partial; // not all of its actions are tried
    };

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool is_beyond_horizon(const State& state) const;
    /// For a state that is not to be solved in full.
    Action likeliest(const State& state, const std::vector<Action>& open);
    void explore(StateId root);
    void open(StateId id);
    void add_branches(const State& state, Open& own);
    /// Solves the open states from this place on, and closes them.
    void close(std::size_t first);
    /// Returns by how much its chances have risen.
    double improve(std::size_t place, bool learns);

    Context& context_;
    std::size_t memory_;
    std::function<void()> tick_;
    States states_;
    Fights fights_;
    Runner runner_;
    Policy policy_;
    std::deque<Known> known_; // by state
    std::vector<Open> open_;
    std::vector<Branch> branches_;
    Outcomes outcomes_;
    Allowance allowance_;
    Values hero_; // in hand
    Values example_;
    std::vector<int> unbounded_;
    int horizon_ = 0;
    bool met_horizon_ = false;
    bool was_partial_ = false;
    long long seen_ = 0;
    std::set<int> stuck_;
};

} // namespace tabook::rules
