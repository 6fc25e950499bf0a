#include "shuffler/deal.hpp"
#include "shuffler/keep.hpp"
#include "shuffler/random.hpp"
#include "tests/unit/catch.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

Deck plain_deck(std::size_t sections) { return {.cards = std::vector<Card>(sections)}; }

Deck two_parts(std::size_t first, std::size_t second) {
    Deck deck = plain_deck(first);
    deck.cards.insert(deck.cards.end(), second, {.part = 1});
    return deck;
}

/// Parts of any size, with pins inside their ranges and perhaps a last section each.
Deck random_deck(Random& random) {
    Deck deck;
    for (std::size_t part = 0, parts = 1 + random.below(3); part < parts; ++part) {
        const std::size_t size = 1 + random.below(30);
        const bool has_last = size > 1 && random.below(2) == 0;
        std::vector<int> pins;
        for (std::size_t i = has_last ? 1 : 0; i < size; ++i)
            pins.push_back(static_cast<int>(deck.cards.size() + pins.size()) + 1);
        random.shuffle(pins);
        for (const int pin : pins)
            deck.cards.push_back({part, !deck.cards.empty() && pin != 1 && random.below(4) == 0 ? pin : 0});
        if (has_last) deck.cards.push_back({part, 0, true});
    }
    return deck;
}

} // namespace

TEST_CASE("each section lies one stride after the last") {
    CHECK(deal(plain_deck(10), {.stride = 3}) == Numbers{1, 4, 7, 10, 2, 5, 8, 3, 6, 9});
    CHECK(deal(plain_deck(1), {.stride = 3}) == Numbers{1});
}

TEST_CASE("the default stride is 15, or a third of a small book") {
    CHECK(default_stride(3) == 2);
    CHECK(default_stride(44) == 14);
    CHECK(default_stride(400) == 15);
    CHECK(deal(plain_deck(10), {}) == deal(plain_deck(10), {.stride = 3}));
}

TEST_CASE("the start takes 1") {
    Deck deck = plain_deck(5);
    deck.start = 2;
    CHECK(deal(deck, {.stride = 2}) == Numbers{3, 5, 1, 2, 4});
}

TEST_CASE("dealing steps over pins") {
    Deck deck = plain_deck(6);
    deck.cards[4].pin = 3;
    CHECK(deal(deck, {.stride = 2}) == Numbers{1, 4, 6, 2, 3, 5});
    deck.cards[1].last = true;
    CHECK(deal(deck, {.stride = 2}) == Numbers{1, 6, 4, 2, 3, 5});
}

TEST_CASE("a high pin leaves one hole, and the last section follows it") {
    Deck deck = plain_deck(4);
    deck.cards[1].pin = 400;
    CHECK(deal(deck, {.stride = 2}) == Numbers{1, 400, 3, 2});
    deck.cards[2].last = true;
    CHECK(deal(deck, {.stride = 2}) == Numbers{1, 400, 401, 2});
}

TEST_CASE("parts are dealt apart, and their numbers run on") {
    CHECK(deal(two_parts(4, 5), {.stride = 2}) == Numbers{1, 3, 2, 4, 5, 7, 9, 6, 8});
}

TEST_CASE("a pin or a start outside its part is misplaced") {
    Deck deck = two_parts(3, 3);
    deck.cards[1].pin = 5;
    deck.cards[3].pin = 90;
    deck.cards[5].pin = 2;
    deck.start = 4;
    CHECK(misplaced(deck) == std::vector<std::size_t>{1, 4, 5});
}

TEST_CASE("wrap-at raises the top number") {
    Deck deck = plain_deck(5);
    deck.wrap_at = 20;
    CHECK(deal(deck, {.stride = 7}) == Numbers{1, 8, 15, 2, 9});
}

TEST_CASE("without a shuffle the source's order stays") {
    CHECK(deal(plain_deck(4), {.shuffle = Shuffle::none, .stride = 3}) == Numbers{1, 2, 3, 4});
}

TEST_CASE("a seed gives the same numbers on every platform") {
    CHECK(deal(plain_deck(10), {.shuffle = Shuffle::random, .seed = 1}) == Numbers{1, 4, 7, 6, 8, 9, 2, 5, 10, 3});
    CHECK(deal(plain_deck(10), {.shuffle = Shuffle::random, .seed = 77}) == Numbers{1, 6, 2, 9, 8, 10, 7, 3, 5, 4});
}

TEST_CASE("numbering is one-to-one, keeps pins and parts, and leaves no holes") {
    for (int seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Random random(static_cast<std::uint64_t>(seed));
        const Deck deck = random_deck(random);
        REQUIRE(misplaced(deck).empty());
        const Numbers numbers = deal(deck, {static_cast<Shuffle>(seed % 3), static_cast<int>(random.below(40)), seed});
        REQUIRE(std::set(numbers.begin(), numbers.end()).size() == deck.cards.size());
        REQUIRE(numbers[deck.start] == 1);
        for (const Part& part : parts_of(deck))
            for (std::size_t i = part.begin; i < part.end; ++i) {
                const Card& card = deck.cards[i];
                const auto top = static_cast<int>(part.end);
                REQUIRE(numbers[i] == (card.last       ? top
                                       : card.pin != 0 ? card.pin
                                                       : std::clamp(numbers[i], part.lowest, top)));
            }
    }
}

TEST_CASE("with a lock, a new section takes a hole or the next number") {
    CHECK(keep_numbers(plain_deck(5), {1, 0, 4, 0, 2}) == Numbers{1, 3, 4, 5, 2});
    CHECK(keep_numbers(plain_deck(3), {1, 9, 4}) == Numbers{1, 9, 4});
}

TEST_CASE("a pin beats the lock, and the last section and later parts shift only when they must") {
    CHECK(keep_numbers({{{}, {.pin = 2}, {}}}, {1, 3, 2}) == Numbers{1, 2, 3});
    CHECK(keep_numbers({{{}, {}, {.last = true}}}, {1, 0, 2}) == Numbers{1, 2, 3});
    CHECK(keep_numbers({{{}, {}, {.last = true}}}, {1, 0, 5}) == Numbers{1, 2, 5});
    CHECK(keep_numbers({{{}, {}, {1}, {1}, {1}}}, {1, 0, 2, 7, 3}) == Numbers{1, 2, 3, 7, 4});
}

TEST_CASE("after any edits the kept numbers are distinct, keep the parts in order, and are then stable") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const std::size_t parts = 1 + random.below(3);
        Deck old;
        for (std::size_t part = 0; part < parts; ++part)
            old.cards.insert(old.cards.end(), 2 + random.below(20), {part});
        const Numbers dealt = deal(old, {Shuffle::random, 0, static_cast<int>(seed)});
        Deck deck;
        Numbers locked;
        for (std::size_t i = 0; i < dealt.size(); ++i) {
            const bool opens = i == 0 || old.cards[i].part != old.cards[i - 1].part;
            if (opens || random.below(6) != 0) deck.cards.push_back(old.cards[i]), locked.push_back(dealt[i]);
            if (random.below(6) == 0) deck.cards.push_back(old.cards[i]), locked.push_back(0);
        }
        const Numbers numbers = keep_numbers(deck, locked);
        REQUIRE(numbers[0] == 1);
        REQUIRE(std::set(numbers.begin(), numbers.end()).size() == numbers.size());
        REQUIRE(std::ranges::is_sorted(reading_order(numbers), {}, [&](std::size_t i) { return deck.cards[i].part; }));
        for (std::size_t i = 0; i < numbers.size() && deck.cards[i].part == 0; ++i)
            REQUIRE((locked[i] == 0 || numbers[i] == locked[i]));
        REQUIRE(keep_numbers(deck, numbers) == numbers);
    }
}

} // namespace tabook
