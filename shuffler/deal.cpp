#include "shuffler/deal.hpp"

#include "shuffler/random.hpp"
#include "shuffler/ties.hpp"

#include <algorithm>
#include <climits>
#include <numeric>
#include <set>

namespace tabook {
namespace {

/// The numbers that a part has to deal: the lowest that no pin holds, and more up to `top`.
std::set<int> free_numbers(const Part& part, const Numbers& numbers, int top) {
    std::set<int> pins;
    for (std::size_t i = part.begin; i < part.end; ++i)
        if (numbers[i] != 0) pins.insert(numbers[i]);
    const std::size_t needed = part.end - part.begin - pins.size();
    std::set<int> free;
    for (int number = part.lowest; free.size() < needed || number <= top; ++number)
        if (!pins.contains(number)) free.insert(free.end(), number);
    return free;
}

int take(std::set<int>& free, std::set<int>::iterator number) { return free.extract(number).value(); }

void deal_part(const Deck& deck, const Part& part, const Method& method, Numbers& numbers) {
    std::set<int> free = free_numbers(part, numbers, part.highest == INT_MAX ? deck.wrap_at : 0);
    const int highest_pin = *std::max_element(&numbers[part.begin], &numbers[part.end - 1] + 1);
    std::vector<std::size_t> waiting;
    for (std::size_t i = part.begin; i < part.end; ++i) {
        if (deck.cards[i].last && numbers[i] == 0)
            numbers[i] = std::max(take(free, std::prev(free.end())), highest_pin + 1);
        if (numbers[i] == 0) waiting.push_back(i);
    }
    std::ranges::stable_sort(waiting, {}, [&](std::size_t section) { return deck.cards[section].turn; });
    if (const auto start = std::ranges::find(waiting, deck.start); start != waiting.end())
        std::rotate(waiting.begin(), start, start + 1);
    if (!waiting.empty() && *free.begin() == part.lowest) {
        numbers[waiting.front()] = take(free, free.begin());
        waiting.erase(waiting.begin());
    }

    if (method.shuffle == Shuffle::random) {
        std::vector<int> pool(free.begin(), free.end());
        Random(static_cast<std::uint64_t>(method.seed) + (std::uint64_t{part.begin} << 32U)).shuffle(pool);
        for (std::size_t i = 0; i < waiting.size(); ++i) numbers[waiting[i]] = pool[i];
        return;
    }
    const int stride = method.shuffle == Shuffle::none ? 1
                       : method.stride > 0             ? method.stride
                                                       : default_stride(part.end - part.begin);
    int previous = part.lowest;
    for (const std::size_t section : waiting) {
        const auto next = free.lower_bound(previous + stride);
        previous = numbers[section] = take(free, next == free.end() ? free.begin() : next);
    }
}

} // namespace

std::vector<Part> parts_of(const Deck& deck) {
    std::vector<Part> parts;
    for (std::size_t i = 0; i < deck.cards.size(); ++i) {
        if (i == 0 || deck.cards[i].part != deck.cards[i - 1].part) parts.push_back({i, i, static_cast<int>(i) + 1});
        parts.back().end = i + 1;
        parts.back().highest = i + 1 == deck.cards.size() ? INT_MAX : static_cast<int>(i) + 1;
    }
    return parts;
}

std::vector<std::size_t> misplaced(const Deck& deck) {
    std::vector<std::size_t> sections;
    for (const Part& part : parts_of(deck)) {
        const auto cards = deck.cards.begin();
        const bool has_last =
            std::any_of(cards + static_cast<std::ptrdiff_t>(part.begin), cards + static_cast<std::ptrdiff_t>(part.end),
                        [](const Card& card) { return card.last && card.pin == 0; });
        for (std::size_t i = part.begin; i < part.end; ++i) {
            const int wanted = deck.cards[i].pin != 0 ? deck.cards[i].pin : i == deck.start ? 1 : 0;
            const int highest = part.highest - (has_last && !deck.cards[i].last ? 1 : 0);
            if (wanted != 0 && (wanted < part.lowest || wanted > highest)) sections.push_back(i);
        }
    }
    return sections;
}

int default_stride(std::size_t sections) { return std::clamp(static_cast<int>(sections / 3), 2, 15); }

Numbers deal(const Deck& deck, const Method& method) {
    return with_ties(deck, [&](const Deck& pinned) {
        Numbers numbers;
        for (const Card& card : pinned.cards) numbers.push_back(card.pin);
        for (const Part& part : parts_of(pinned)) deal_part(pinned, part, method, numbers);
        return numbers;
    });
}

std::vector<std::size_t> reading_order(const Numbers& numbers) {
    std::vector<std::size_t> order(numbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t section) { return numbers[section]; });
    return order;
}

} // namespace tabook
