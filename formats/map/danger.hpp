// What the solver adds to the map.
#pragma once

#include "filter/base/text.hpp"

#include <algorithm>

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
    [[nodiscard]] bool passes(std::size_t from, std::size_t to) const {
        return std::ranges::adjacent_find(
                   best_way, [&](std::size_t a, std::size_t b) { return a == from && b == to; }) != best_way.end();
    }
};

/// "12% die"
inline std::string danger_label(double share) { return share < 0.01 ? "<1% die" : decimal(100 * share, 0) + "% die"; }
/// From a pale to a strong red, on which black stays legible.
inline std::string danger_colour(double share) {
    return share < 0.05 ? "#fee5d9" : share < 0.2 ? "#fcbba1" : share < 0.5 ? "#fc9272" : "#f8604a";
}

} // namespace tabook
