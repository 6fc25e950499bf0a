#include "shuffler/score.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace tabook {

bool Score::beats(const Score& other) const {
    return std::tuple(spoilers.size(), mean_leafing, longest_leafing) <
           std::tuple(other.spoilers.size(), other.mean_leafing, other.longest_leafing);
}

Score score(const MeasuredBook& book, const Relations& relations, const Numbers& numbers) {
    const std::vector<std::size_t> order = reading_order(numbers);
    Score result{.sections = std::vector<Pages>(order.size())};
    Spot at;
    for (std::size_t rank = 0; rank <= order.size(); ++rank) {
        for (const Galley& galley : book.between[rank]) place(galley, book.frame, at);
        if (rank == order.size()) break;
        const int spread =
            spread_of((result.sections[order[rank]] = place(book.sections[order[rank]], book.frame, at)).first);
        for (std::size_t earlier = rank; earlier-- > 0 && spread_of(result.sections[order[earlier]].last) == spread;)
            if (const auto relation = relations.between(order[earlier], order[rank]))
                result.spoilers.push_back({*relation, spread});
    }
    result.pages = at.pages();

    std::size_t pairs = 0;
    for (std::size_t a = 0; a < order.size(); ++a)
        for (const std::size_t b : relations.joined(a)) {
            const int leafing = std::abs(result.sections[a].first - result.sections[b].first);
            result.mean_leafing += leafing;
            result.longest_leafing = std::max(result.longest_leafing, leafing);
            ++pairs;
        }
    result.mean_leafing /= static_cast<double>(std::max<std::size_t>(pairs, 1));
    return result;
}

} // namespace tabook
