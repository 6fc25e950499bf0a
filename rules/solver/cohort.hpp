// Heroes who are solved together, and what is known of their chances so far.
#pragma once

#include "rules/hero.hpp"
#include "rules/iteration/pass.hpp"

#include <array>

namespace tabook::rules {

/// A chance that some play really has, and one that no play beats.
struct Bounds {
    double low = 0;
    double high = 1;

    [[nodiscard]] bool meet() const { return high - low < 1e-8; }
};

/// A share of a chance that no author would care about.
constexpr double slight = 0.002;

struct RatedHero {
    Values rolled{};
    double share = 1; // of all who are rolled
    Picks picks{};    // the best that were found
    Values values{};  // with those
    Bounds chance{};
};

/// The ways to narrow the bounds. Each is tried again and again, more precisely each time.
enum class Method {
    generous,   // an upper bound, with all picks
    restricted, // a lower bound, with one set of picks and only the options that good plays take
    stingy,     // a lower bound, with one set of picks
};
constexpr std::array methods{Method::generous, Method::restricted, Method::stingy};

struct Cohort {
    /// Of one method. The first three concern its next pass.
    struct Progress {
        Precision precision{};
        long long cost = 0; // that is expected
        double gain = 1;    // by how much it may be hoped to narrow the gap
        bool is_done = false;
        int passes = 0;
        bool is_fresh = true;  // no pass has been made since what it works from has changed
        bool has_room = false; // the last pass merged nothing
        bool splits = false;   // it hopes more of fewer heroes than of larger diagrams

        void reopen() {
            is_fresh = true;
            is_done = has_room = false;
            gain = 1;
        }
    };

    std::vector<RatedHero*> heroes{};
    std::vector<Picks> choices{}; // that they have
    std::size_t choice = 0;       // the best for them all, as far as is known
    double weight = 1;            // by which their shares count
    bool guides = false;          // its first hero is the one whose solutions are played by
    double enough = 2;            // a lower bound that leaves little to ask
    std::array<Progress, methods.size()> progress{{{{270}, 500'000}, {{810}, 1'000'000}, {{270}, 1'500'000}}};
    int blurred = none; // a score in which they differ, and whose values the last pass has merged
    bool is_to_split = false;

    Progress& of(Method method) { return progress.at(static_cast<std::size_t>(method)); }
    [[nodiscard]] const Progress& of(Method method) const { return progress.at(static_cast<std::size_t>(method)); }
    /// The sum of their gaps, by their shares.
    [[nodiscard]] double gap() const;
    /// All that they can set out with; with `all_choices`, or else with the best.
    [[nodiscard]] Ranges ranges(const Program& program, bool all_choices) const;
    /// Hands the stronger half to a new cohort, by the blurred score, or else by that which tells their chances most
    /// apart. Nothing if all are alike.
    std::optional<Cohort> split(const Program& program);
};

} // namespace tabook::rules
