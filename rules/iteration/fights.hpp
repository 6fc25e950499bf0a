// Finds the fights of a program, and keeps their rounds once they are listed. All threads share one.
#pragma once

#include "rules/iteration/rounds.hpp"

#include <map>
#include <mutex>

namespace tabook::rules {

class Fights {
  public:
    explicit Fights(const Model& model);

    /// The one whose top is at this point. A loop that is too tangled to be listed is none, and is solved as any other.
    [[nodiscard]] const Fight* at(int point) const;
    [[nodiscard]] const Fight* around(const State& state) const;

    struct Listing {
        std::shared_ptr<const Rounds> rounds; // null if they are too many
        long long work = 0;
    };
    /// The work is not taken from `budget`, or a task's result would depend on which
    /// thread came first.
    Listing listing(const Fight& fight, const Values& parameters, const Budget& budget);
    /// Between tasks: forgets all rounds if they take more than this, and returns the work since the last call.
    long long tidy(std::size_t memory);

  private:
    void find_fight(int section, int top, int last);
    void hoist(Amount& amount, Fight& fight);

    const Model& model_;
    Program program_; // in which fights read their parameters
    std::map<int, Fight> fights_;
    std::mutex mutex_;
    std::map<std::pair<const Fight*, Values>, Listing> rounds_;
    std::size_t bytes_ = 0;
    long long work_ = 0;
};

} // namespace tabook::rules
