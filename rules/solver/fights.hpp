// Fights in which the reader decides nothing. Each is solved once for what it reads, however the rest of the sheet
// stands.
#pragma once

#include "rules/solver/runner.hpp"

#include <unordered_map>

namespace tabook::rules {

class Fights {
  public:
    explicit Fights(Context& context);

    /// As a Runner's shortcut.
    bool resolve(const State& state, const Runner::Exit& on_end);
    [[nodiscard]] std::size_t bytes() const {
        return states_.bytes() + 48 * states_.size() + sizeof(Outcome) * outcomes_;
    }
    void clear();

  private:
    /// The rounds against one foe.
    struct Loop {
        int last = 0;
        std::vector<int> touched{};
        std::vector<int> written{};
    };

    void find_loop(int section, int top, int last);
    [[nodiscard]] bool is_over(const State& state) const;
    /// Notes in `onward_` where one round, or a part of one, leads; nothing if the fight is over there.
    void find_onward(StateId id);
    Outcomes ends_from(StateId first);

    Context& context_;
    States states_;
    Runner runner_;
    std::unordered_map<int, Loop> loops_; // by the point of their top
    State top_;                           // of the loop in hand
    const Loop* loop_ = nullptr;
    std::deque<Outcomes> onward_; // by state
    std::vector<double> shares_;  // by state: how many readers are there in the next round
    std::unordered_map<StateId, Outcomes> ends_;
    std::size_t outcomes_ = 0;
};

} // namespace tabook::rules
