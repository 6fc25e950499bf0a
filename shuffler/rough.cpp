#include "shuffler/arrangement.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr Cost rank_length = 16; // what a link costs for each rank that it spans
// What two related sections cost side by side. It is high because the sweep can part them only by wild swaps, which
// cost more leafing than keeping them apart from the outset.
constexpr Cost crowding = 150 * rank_length;
constexpr std::size_t moves_a_section = 12'000;
constexpr std::size_t most_moves = 60'000'000;
constexpr std::size_t stages = 100;
constexpr Cost fine = 256; // the temperature is kept in such parts of a cost, so that cooling does not round it away

/// About as many sections as touch a spread.
int reach_in(const MeasuredBook& book) {
    const Cost page_height = Cost{book.frame.height} * book.frame.columns;
    Cost height = 0;
    for (const Galley& galley : book.sections) {
        Cost own = 0;
        for (const Slab& slab : galley.slabs) own += Cost{slab.gap + slab.height} * (slab.spans ? 2 : 1);
        if (galley.plate) own += page_height;
        height += galley.start == Galley::Start::flow ? own : std::max(own, page_height);
    }
    return 2 + static_cast<int>(2 * page_height * static_cast<Cost>(book.sections.size()) / std::max<Cost>(height, 1));
}

class RoughSearch {
  public:
    RoughSearch(const Search& search, Arrangement& arrangement)
        : search_(search), arrangement_(arrangement), rank_(arrangement.order.size()) {
        for (std::size_t i = 0; i < rank_.size(); ++i) {
            rank_[arrangement.order[i]] = static_cast<int>(i);
            neighbours_.push_back(search.relations.neighbours(i));
        }
        for (const MeasuredBook& book : search.books) reach_ = std::max(reach_, reach_in(book));
        const auto count = static_cast<Cost>(rank_.size());
        for (Cost ranks = 0; ranks < count; ++ranks)
            link_costs_.push_back(leafing_cost(ranks * rank_length, 60 * rank_length));
    }

    void run(Annealer& annealer) {
        const std::size_t count = rank_.size();
        const std::size_t moves = std::min(moves_a_section * count, most_moves) / stages;
        // Hot enough to move a section some hundreds of ranks, and no hotter: a long book's broad order is worth
        // keeping.
        Cost temperature = fine * 150 * rank_length;
        for (std::size_t stage = 0; stage < stages; ++stage, temperature = temperature * 952 / 1000) {
            search_.progress(0.5 * static_cast<double>(stage) / stages);
            const std::size_t range =
                std::min(count, static_cast<std::size_t>(temperature / fine / rank_length * 2 + Cost{3} * reach_));
            for (std::size_t move = 0; move < moves; ++move) {
                const std::size_t a = annealer.below(count);
                const std::size_t b = a + annealer.below(2 * range + 1) - range; // wraps round below zero
                if (b >= count || !arrangement_.may_swap(a, b)) continue;
                const std::size_t x = arrangement_.order[a];
                const std::size_t y = arrangement_.order[b];
                if (change(x, y) + change(y, x) > annealer.allowance(temperature / fine)) continue;
                std::swap(arrangement_.order[a], arrangement_.order[b]);
                std::swap(rank_[x], rank_[y]);
            }
        }
    }

  private:
    /// What it costs for `section` to take the rank of `other`.
    [[nodiscard]] Cost change(std::size_t section, std::size_t other) const {
        const int from = rank_[section];
        const int to = rank_[other];
        Cost links = 0;
        for (const std::size_t each : search_.relations.joined(section))
            if (each != other)
                links += link_costs_[static_cast<std::size_t>(std::abs(to - rank_[each]))] -
                         link_costs_[static_cast<std::size_t>(std::abs(from - rank_[each]))];
        int overlap = 0;
        for (const std::size_t each : neighbours_[section])
            if (each != other)
                overlap +=
                    std::min(std::abs(from - rank_[each]), reach_) - std::min(std::abs(to - rank_[each]), reach_);
        return links + crowding * overlap / reach_;
    }

    const Search& search_;
    Arrangement& arrangement_;
    std::vector<int> rank_;
    std::vector<std::vector<std::size_t>> neighbours_;
    std::vector<Cost> link_costs_;
    int reach_ = 0; // in the language that has the most sections on a spread
};

} // namespace

void arrange_roughly(const Search& search, Arrangement& arrangement, Annealer& annealer) {
    RoughSearch(search, arrangement).run(annealer);
}

} // namespace tabook
