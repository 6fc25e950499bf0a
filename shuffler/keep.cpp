#include "shuffler/keep.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

/// Unlocks the fewest sections that leave the parts in order: those that the author has moved to another part.
void release_strays(const Deck& deck, Numbers& locked) {
    std::vector<std::size_t> tails; // of the longest runs in order, by their length
    std::vector<std::size_t> before(locked.size(), locked.size());
    for (const std::size_t section : reading_order(locked)) {
        if (locked[section] == 0) continue;
        const auto tail = std::ranges::upper_bound(tails, deck.cards[section].part, {},
                                                   [&](std::size_t each) { return deck.cards[each].part; });
        if (tail != tails.begin()) before[section] = *std::prev(tail);
        if (tail == tails.end())
            tails.push_back(section);
        else
            *tail = section;
    }
    Numbers kept(locked.size());
    for (std::size_t section = tails.empty() ? locked.size() : tails.back(); section < locked.size();
         section = before[section])
        kept[section] = locked[section];
    locked = std::move(kept);
}

/// Numbers a part above `floor`, and returns its highest number.
int keep_part(const Deck& deck, const Part& part, int floor, const Numbers& locked, Numbers& numbers) {
    std::set<int> taken;
    std::vector<std::size_t> kept;
    for (std::size_t i = part.begin; i < part.end; ++i) {
        if (numbers[i] != 0) taken.insert(numbers[i]);
        if (numbers[i] == 0 && locked[i] != 0 && !deck.cards[i].last) kept.push_back(i);
    }
    const auto take = [&](std::size_t section, int number) {
        while (taken.contains(number)) ++number;
        taken.insert(number);
        return numbers[section] = number;
    };
    std::ranges::sort(kept, {}, [&](std::size_t section) { return locked[section]; });
    int previous = floor;
    for (const std::size_t section : kept) previous = take(section, std::max(locked[section], previous + 1));

    int hole = taken.empty() || floor == 0 ? floor + 1 : std::max(*taken.begin(), floor + 1);
    for (std::size_t i = part.begin; i < part.end; ++i)
        if (numbers[i] == 0 && !deck.cards[i].last) hole = take(i, hole);
    for (std::size_t i = part.begin; i < part.end; ++i)
        if (numbers[i] == 0) take(i, std::max({locked[i], taken.empty() ? 0 : *taken.rbegin() + 1, floor + 1}));
    return *taken.rbegin();
}

/// Gives a part the numbers from `part.begin + 1` to `part.end`. False if a section that must stay lies outside them.
bool close_part(const Deck& deck, const Part& part, const std::vector<bool>& tied, Numbers& numbers) {
    std::set<int> unused;
    for (std::size_t i = part.begin; i < part.end; ++i) unused.insert(static_cast<int>(i) + 1);
    const auto first = numbers.begin() + static_cast<std::ptrdiff_t>(part.begin);
    const int opening = *std::min_element(first, numbers.begin() + static_cast<std::ptrdiff_t>(part.end));
    std::vector<std::size_t> movable;
    for (std::size_t i = part.begin; i < part.end; ++i) {
        const bool stays = deck.cards[i].pin != 0 || tied[i];
        if (!stays && !deck.cards[i].last && numbers[i] != opening) {
            movable.push_back(i);
            continue;
        }
        if (!stays) numbers[i] = static_cast<int>(deck.cards[i].last ? part.end : part.begin + 1);
        if (unused.erase(numbers[i]) == 0) return false;
    }
    std::vector<std::size_t> outside;
    for (const std::size_t section : movable)
        if (unused.erase(numbers[section]) == 0) outside.push_back(section);
    for (const std::size_t section : outside) numbers[section] = unused.extract(unused.begin()).value();
    return true;
}

} // namespace

Numbers keep_numbers(const Deck& deck, Numbers locked) {
    Numbers numbers;
    for (const Card& card : deck.cards) numbers.push_back(card.pin);
    if (numbers[deck.start] == 0 && !deck.cards[deck.start].last) numbers[deck.start] = 1;
    const std::set<int> pins(numbers.begin(), numbers.end());
    for (std::size_t i = 0; i < locked.size(); ++i)
        if (numbers[i] != 0 || pins.contains(locked[i])) locked[i] = 0;
    release_strays(deck, locked);
    int floor = 0;
    for (const Part& part : parts_of(deck)) floor = keep_part(deck, part, floor, locked, numbers);
    return numbers;
}

Numbers without_holes(const Deck& deck, const Numbers& numbers) {
    if (deck.wrap_at > static_cast<int>(numbers.size())) return numbers;
    std::vector<bool> tied(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        if (const auto& tie = deck.cards[i].tie) tied[i] = tied[tie->to] = true;
    Numbers closed = numbers;
    for (const Part& part : parts_of(deck))
        if (!close_part(deck, part, tied, closed)) return numbers;
    return closed;
}

} // namespace tabook
