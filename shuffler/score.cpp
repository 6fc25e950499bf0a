#include "shuffler/score.hpp"

#include "shuffler/ease.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace tabook {
namespace {

std::vector<Turn> turns_of(const MeasuredBook& book, const Numbers& numbers) {
    const std::vector<std::size_t> order = reading_order(numbers);
    std::vector<Turn> turns;
    for (std::size_t rank = 0; rank <= order.size(); ++rank) {
        for (const Galley& galley : book.between[rank]) turns.push_back({&galley, book.frame});
        if (rank < order.size()) turns.push_back({&book.sections[order[rank]], book.frame, order[rank]});
    }
    return turns;
}

Score score_turns(const std::vector<Turn>& turns, const Relations& relations) {
    Score result{.sections = std::vector<Pages>(relations.size())};
    std::vector<std::size_t> order;
    Cursor at;
    for (const Turn& turn : turns) {
        const Pages pages = place(*turn.galley, turn.frame, at);
        if (!turn.section) continue;
        const int spread = spread_of(pages.first);
        for (std::size_t earlier = order.size();
             earlier-- > 0 && spread_of(result.sections[order[earlier]].last) == spread;)
            if (const auto relation = relations.between(order[earlier], *turn.section))
                result.spoilers.push_back({*relation, spread});
        result.sections[order.emplace_back(*turn.section)] = pages;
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

} // namespace

bool Score::beats(const Score& other) const {
    return std::tuple(spoilers.size(), mean_leafing, longest_leafing) <
           std::tuple(other.spoilers.size(), other.mean_leafing, other.longest_leafing);
}

Score score(const MeasuredBook& book, const Relations& relations, const Numbers& numbers) {
    std::vector<Turn> turns = turns_of(book, numbers);
    ease_gaps(turns, relations);
    return score_turns(turns, relations);
}

Score uneased_score(const MeasuredBook& book, const Relations& relations, const Numbers& numbers) {
    return score_turns(turns_of(book, numbers), relations);
}

} // namespace tabook
