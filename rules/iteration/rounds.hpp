// The rounds of a fight, as a small Markov decision process over only what they change. It is listed once for each
// value of what they merely read, and then serves for every sheet and every hero.
#pragma once

#include "rules/diagrams/operations.hpp"
#include "rules/iteration/states.hpp"

namespace tabook::rules {

struct Fight {
    int section = 0;
    int top = 0;
    std::vector<bool> loop{}; // by step: whether it leads back to the top
    std::vector<int> changed{};
    /// The greatest parts of its amounts that stay the same in all rounds.
    std::vector<Amount> parameters{};
    /// The values with which it can begin, for those of `changed` that matter then; but not for the dense score.
    std::vector<std::pair<int, Range>> openings{};
    bool has_decisions = false;

    [[nodiscard]] bool holds(const State& state) const { return state.section == section && item(loop, state.step); }
    /// Counts through all the openings.
    [[nodiscard]] int opening_count() const;
    void open(int index, Values& values) const;
};

class Rounds {
  public:
    /// `program` reads the parameters from the variables after the model's. Throws OverBudget or TooMuch.
    Rounds(const Model& model, const Program& program, const Fight& fight, const Values& parameters, Budget& budget);

    /// `chances` has one for each exit, and gains one for each other state.
    void solve(Side side, std::vector<double>& chances, Budget& budget) const;
    /// Its place among those chances. It is known only in a fight that has decisions.
    [[nodiscard]] std::optional<std::size_t> place_of(const State& state) const;
    [[nodiscard]] std::size_t bytes() const;

    std::vector<State> exits;
    std::vector<std::uint32_t> openings; // their places, lane by lane
    bool is_whole = true;                // or else very long fights, or very rare throws, were not followed

  private:
    struct Edge {
        StateId to;
        double chance;
    };
    using Actions = std::vector<std::vector<Edge>>;

    void put_in_order(const std::vector<Actions>& graph, const std::vector<bool>& is_exit);
    void add_state(const Actions& actions);
    /// Leaves only the chance of each exit from each opening, which is all that is needed where nothing is decided.
    void eliminate_states(Budget& budget);
    bool sweep(Side side, std::vector<double>& chances) const;

    std::optional<States> states_;
    std::vector<std::uint32_t> places_; // by state
    // After the exits comes one place for all that is not followed. Then each state comes after those that it leads to,
    // but for loops. A state is a run of actions, and an action a run of edges.
    std::vector<std::uint32_t> action_ends_;
    std::vector<std::uint32_t> edge_ends_;
    std::vector<std::uint32_t> targets_;
    std::vector<double> chances_;
    bool has_loops_ = false;
};

} // namespace tabook::rules
