// What the two stages of the search share: the sections by rank, which of them may trade places, and annealing's rule.
#pragma once

#include "shuffler/random.hpp"
#include "shuffler/search.hpp"

#include <array>
#include <cmath>

namespace tabook {

using Cost = std::int64_t;

struct Arrangement {
    std::vector<std::size_t> order{}; // the section at each rank
    std::vector<int> group{};         // ranks of one group may trade sections; a fixed rank has none, -1

    [[nodiscard]] bool may_swap(std::size_t a, std::size_t b) const {
        return a != b && group[a] >= 0 && group[a] == group[b];
    }
};

class Annealer {
  public:
    explicit Annealer(int seed) : random_(static_cast<std::uint64_t>(seed)) {
        for (std::size_t i = 0; i < allowances_.size(); ++i)
            allowances_.at(i) =
                std::lround(-256 * std::log((static_cast<double>(i) + 0.5) / static_cast<double>(allowances_.size())));
    }

    std::size_t below(std::size_t bound) { return random_.below(bound); }
    /// How much worse the next move may be. Whole numbers keep the search the same on every machine.
    Cost allowance(Cost temperature) { return temperature * allowances_[below(allowances_.size())] / 256; }

  private:
    Random random_;
    std::array<Cost, 1024> allowances_{};
};

/// The cost of a link of this length. Long ones cost more than their share, which holds the longest down.
constexpr Cost leafing_cost(Cost length, Cost usual) { return length + length * length / (2 * usual); }

/// The first stage: brings linked sections near, and keeps related ones about a spread apart, by ranks alone.
void arrange_roughly(const Search& search, Arrangement& arrangement, Annealer& annealer);

/// The second stage: goes through the book on its real pages, and anneals a few spreads at a time.
/// With `homes`, the rank that each section should keep, it only touches what has a spoiler. A home beyond the last
/// rank is none.
void sweep_pages(const Search& search, Arrangement& arrangement, Annealer& annealer,
                 const std::vector<std::size_t>* homes);

} // namespace tabook
