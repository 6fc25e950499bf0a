#include "shuffler/search.hpp"

#include "shuffler/arrangement.hpp"
#include "shuffler/ties.hpp"

#include <algorithm>

namespace tabook {
namespace {

Arrangement arrangement_of(const Deck& deck, const Numbers& numbers) {
    const std::vector<bool> fixed = fixed_sections(deck, numbers);
    Arrangement arrangement{reading_order(numbers)};
    for (const std::size_t section : arrangement.order)
        arrangement.group.push_back(fixed[section] ? -1 : static_cast<int>(deck.cards[section].part));
    return arrangement;
}

std::size_t uneased_spoilers(const Search& search, const Numbers& numbers) {
    std::size_t count = 0;
    for (const MeasuredBook& book : search.books)
        count += uneased_score(book, search.relations, numbers).spoilers.size();
    return count;
}

/// The last resort, for what no window of the sweep could mend: tries a spoiled section in every other place, the
/// nearest first, and scores the whole book each time.
Numbers swap_out_spoilers(const Search& search, Numbers numbers) {
    constexpr std::size_t most_work = 8'000'000; // sections set
    constexpr std::size_t hopeless = 20;         // spoilers
    const std::size_t count = numbers.size();
    std::size_t tries = most_work / count / search.books.size();
    std::vector<Spoiler> left = score(search.books, search.relations, numbers).spoilers;
    const auto move = [&](std::size_t section) {
        const Arrangement now = arrangement_of(search.deck, numbers);
        const auto rank = static_cast<std::size_t>(std::ranges::find(now.order, section) - now.order.begin());
        for (std::size_t step = 2; step < 2 * count && tries > 0; ++step) {
            const std::size_t other = step % 2 == 0 ? rank + step / 2 : rank - step / 2; // wraps round below zero
            if (other >= count || !now.may_swap(rank, other)) continue;
            --tries;
            std::swap(numbers[section], numbers[now.order[other]]);
            if (uneased_spoilers(search, numbers) < left.size()) {
                left = score(search.books, search.relations, numbers).spoilers;
                return true;
            }
            std::swap(numbers[section], numbers[now.order[other]]);
        }
        return false;
    };
    for (std::size_t i = 0; i < left.size() && left.size() < hopeless;) {
        const Relation relation = left[i].relation;
        i = move(relation.from) || move(relation.to) ? 0 : i + 1;
    }
    return numbers;
}

/// Sweeps until no spoiler is left or it stops helping, and returns the best numbers seen.
Numbers settle(const Search& search, Arrangement arrangement, Annealer& annealer, const Numbers& numbers,
               const std::vector<std::size_t>* homes) {
    constexpr int most_sweeps = 3;
    const std::vector<std::size_t> order = reading_order(numbers);
    Numbers best = numbers;
    Score to_beat = score(search.books, search.relations, best);
    for (int sweep = 0; sweep < most_sweeps && (!to_beat.spoilers.empty() || (sweep == 0 && homes == nullptr));
         ++sweep) {
        sweep_pages(search, arrangement, annealer, homes);
        Numbers found(numbers.size());
        for (std::size_t rank = 0; rank < found.size(); ++rank) found[arrangement.order[rank]] = numbers[order[rank]];
        Score result = score(search.books, search.relations, found);
        if (homes == nullptr ? result.beats(to_beat) : result.spoilers.size() < to_beat.spoilers.size()) {
            best = std::move(found);
            to_beat = std::move(result);
        }
    }
    return swap_out_spoilers(search, std::move(best));
}

} // namespace

Score score(MeasuredBooks books, const Relations& relations, const Numbers& numbers) {
    Score all = score(books[0], relations, numbers);
    for (const MeasuredBook& book : books.subspan(1))
        std::ranges::copy(score(book, relations, numbers).spoilers, std::back_inserter(all.spoilers));
    return all;
}

std::vector<bool> fixed_sections(const Deck& deck, const Numbers& numbers) {
    std::vector<bool> fixed = anchored_sections(deck, numbers);
    for (std::size_t i = 0; i < fixed.size(); ++i)
        if (const auto& tie = deck.cards[i].tie) fixed[i] = fixed[tie->to] = true;
    return fixed;
}

Numbers search_afresh(const Search& search, const Numbers& numbers) {
    Arrangement arrangement = arrangement_of(search.deck, numbers);
    // The source's order is the better start: authors write what belongs together together.
    std::vector<std::size_t> free;
    for (std::size_t rank = 0; rank < numbers.size(); ++rank)
        if (arrangement.group[rank] >= 0) free.push_back(arrangement.order[rank]);
    std::ranges::sort(free);
    for (std::size_t rank = 0, next = 0; rank < numbers.size(); ++rank)
        if (arrangement.group[rank] >= 0) arrangement.order[rank] = free[next++];
    Annealer annealer(search.seed);
    arrange_roughly(search, arrangement, annealer);
    return settle(search, std::move(arrangement), annealer, numbers, nullptr);
}

Numbers search_gently(const Search& search, const Numbers& numbers, const Numbers& home) {
    const Arrangement now = arrangement_of(search.deck, numbers);
    std::vector<std::size_t> homes;
    for (const int number : home) {
        const auto rank = std::ranges::find(now.order, number, [&](std::size_t section) { return numbers[section]; });
        homes.push_back(static_cast<std::size_t>(rank - now.order.begin()));
    }
    Annealer annealer(search.seed);
    return settle(search, now, annealer, numbers, &homes);
}

} // namespace tabook
