// What the solver adds to the map.
#pragma once

#include "filter/base/text.hpp"

#include <algorithm>
#include <set>

namespace tabook {

struct Danger {
    /// By section: of the readers who come there and choose at random, the share that goes on to a death. Empty for a
    /// map without.
    std::vector<double> deaths{};
    std::vector<std::size_t> best_way{};

    [[nodiscard]] double at(std::size_t section) const { return deaths.empty() ? 0 : deaths[section]; }
    [[nodiscard]] bool passes(std::size_t section) const {
        return std::ranges::find(best_way, section) != best_way.end();
    }
    [[nodiscard]] std::set<std::pair<std::size_t, std::size_t>> best_steps() const {
        std::set<std::pair<std::size_t, std::size_t>> steps;
        for (std::size_t i = 1; i < best_way.size(); ++i) steps.emplace(best_way[i - 1], best_way[i]);
        return steps;
    }
};

/// "12% die"
inline std::string danger_label(double share) { return share < 0.01 ? "<1% die" : decimal(100 * share, 0) + "% die"; }
/// From a pale to a strong red, on which black stays legible.
inline std::string danger_colour(double share) {
    return share < 0.05 ? "#fee5d9" : share < 0.2 ? "#fcbba1" : share < 0.5 ? "#fc9272" : "#f8604a";
}

} // namespace tabook
