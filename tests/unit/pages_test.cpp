#include "formats/pdf/text/line_breaks.hpp"
#include "shuffler/keep.hpp"
#include "shuffler/random.hpp"
#include "shuffler/score.hpp"
#include "tests/unit/catch.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

using Kind = Breakpoint::Kind;
using Indices = std::vector<std::size_t>;

constexpr std::uint64_t seeds = 200;

int below(Random& random, std::size_t bound) { return static_cast<int>(random.below(bound)); }

Galley galley_of(const std::vector<Slab>& slabs, Galley::Start start = Galley::Start::flow) {
    Galley galley{.start = start};
    for (const Slab& slab : slabs) galley.add(slab);
    return galley;
}

std::vector<Spot> tops_of(const Galley& galley, Frame frame, Spot at = {}) {
    std::vector<Spot> tops;
    place(galley, frame, at, &tops);
    return tops;
}

/// Words of these widths, with spaces of 1 between them.
std::vector<Breakpoint> words_of(const std::vector<double>& widths) {
    std::vector<Breakpoint> points;
    double x = 0;
    for (const double width : widths) {
        const auto spaces = static_cast<double>(points.size());
        points.push_back({Kind::plain, x + width, x + width + 1, spaces, spaces + 1});
        x += width + 1;
    }
    points.back().kind = Kind::forced;
    return points;
}

Deck plain_deck(std::size_t sections) { return {.cards = std::vector<Card>(sections)}; }

} // namespace

TEST_CASE("slabs fill columns and then pages, and drop their gap at the top") {
    const Galley galley = galley_of({{60, 5}, {30, 10}, {50, 10}, {60, 10, 7}});
    CHECK(tops_of(galley, {100, 1}) == std::vector<Spot>{{1, 0, 0}, {1, 0, 70}, {2, 0, 0}, {3, 0, 7}});
    CHECK(tops_of(galley, {100, 2}) == std::vector<Spot>{{1, 0, 0}, {1, 0, 70}, {1, 1, 0}, {2, 0, 7}});
}

TEST_CASE("a page break turns no empty page, and a right-hand page is odd") {
    const Galley broken = galley_of({{.height = 10, .new_page = true}});
    CHECK(tops_of(broken, {100, 2}, {4, 0, 0})[0] == Spot{4});
    CHECK(tops_of(broken, {100, 2}, {4, 0, 1})[0] == Spot{5});
    const Galley opening = galley_of({{10}}, Galley::Start::right_page);
    CHECK(tops_of(opening, {100}, {2, 0, 1})[0] == Spot{3});
    CHECK(tops_of(opening, {100}, {3, 0, 1})[0] == Spot{.page = 5, .faces_blank = true});
}

TEST_CASE("the search's short cut paginates as the PDF does, and no slab overlaps or overflows") {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Frame frame{100, 1 + below(random, 2)};
        Spot quick;
        Spot full;
        for (int section = 0; section < 20; ++section) {
            Galley galley;
            for (int left = 1 + below(random, 5); left > 0; --left)
                galley.add({1 + below(random, 40), below(random, 9), below(random, 3), below(random, 20) == 0});
            Spot end = full;
            std::vector<Spot> tops;
            const Pages pages = place(galley, frame, quick);
            place(galley, frame, full, &tops);
            REQUIRE(quick == full);
            REQUIRE(std::pair(pages.first, pages.last) == std::pair(tops.front().page, tops.back().page));
            for (std::size_t i = 0; i < tops.size(); ++i) {
                REQUIRE(std::tie(tops[i].page, tops[i].column, tops[i].y) >= std::tie(end.page, end.column, end.y));
                end = {tops[i].page, tops[i].column, tops[i].y + galley.slabs[i].height};
                REQUIRE(end.y <= frame.height);
            }
        }
    }
}

TEST_CASE("lines are chosen for the whole paragraph, not one by one") {
    // Filling the first line would leave the second with one short word.
    CHECK(break_lines(words_of({3, 2, 2, 5, 6}), {.width = 6, .em = 1}) == Indices{0, 2, 3, 4});
}

TEST_CASE("an unwanted break is taken only where nothing else fits") {
    auto points = words_of({4, 4, 4, 4});
    points[2].kind = Kind::unwanted;
    CHECK(break_lines(points, {.width = 14, .em = 1, .justified = true}) == Indices{1, 3});
    CHECK(break_lines(points, {.width = 5, .em = 1, .justified = true}) == Indices{0, 1, 2, 3});
}

TEST_CASE("every line fits, unless it is one word, and every forced break is taken") {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        std::vector<double> widths(1 + random.below(60));
        for (double& width : widths) width = 1 + below(random, below(random, 20) == 0 ? 90 : 12);
        auto points = words_of(widths);
        const std::size_t forced = random.below(points.size());
        points[forced].kind = Kind::forced;
        const LineRules rules{60, 3, 2, seed % 2 == 0};
        const Indices chosen = break_lines(points, rules);
        REQUIRE(chosen.back() == points.size() - 1);
        REQUIRE(std::ranges::count(chosen, forced) == 1);
        std::size_t first = 0;
        for (const std::size_t last : chosen) {
            const double length = points[last].end - (first == 0 ? -rules.indent : points[first - 1].next);
            const double shrink = rules.justified ? most_shrink * static_cast<double>(last - first) : 0;
            REQUIRE((first == last || length <= rules.width + shrink + 1e-5));
            first = last + 1;
        }
    }
}

TEST_CASE("sections are related by a link, a common parent, two steps or the author's word") {
    using enum Relation::Kind;
    const Relations relations({{1, 2}, {3}, {}, {4}, {}, {}}, {{}, {}, {}, {}, {}, {2}});
    CHECK(relations.between(1, 0).value().kind == outcome);
    CHECK(relations.between(1, 0).value().from == 0);
    CHECK(relations.between(1, 2).value().kind == sibling);
    CHECK(relations.between(3, 0).value().kind == two_step);
    CHECK(relations.between(3, 0).value().via == 1);
    CHECK(relations.between(2, 5).value().kind == apart);
    CHECK_FALSE(relations.between(0, 4));
    CHECK_FALSE(relations.between(2, 3));
}

TEST_CASE("a section's neighbours are exactly those related to it") {
    constexpr std::size_t size = 20;
    for (std::uint64_t seed = 0; seed < seeds / 4; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Relations::Lists links(size);
        Relations::Lists apart(size);
        for (int i = 0; i < 28; ++i) (i < 25 ? links : apart)[random.below(size)].push_back(random.below(size));
        const Relations relations(links, apart);
        for (std::size_t a = 0; a < size; ++a) {
            Indices related;
            for (std::size_t b = 0; b < size; ++b)
                if (b != a && relations.between(b, a)) related.push_back(b);
            REQUIRE(relations.neighbours(a) == related);
        }
    }
}

TEST_CASE("a spoiler needs one line on a spread, and pages 1 and 2 are not one") {
    const Galley page = galley_of({{100}});
    const MeasuredBook book{{100}, {page, page, galley_of({{100}, {1}}), page}, std::vector<std::vector<Galley>>(5)};
    const Score result = score(book, {{{1}, {}, {3}, {}}, Relations::Lists(4)}, {1, 2, 3, 4});
    CHECK(result.pages == 5);
    REQUIRE(result.spoilers.size() == 1);
    CHECK(result.spoilers[0].spread == 2);
    CHECK(result.mean_leafing == 1.5);
    CHECK(result.longest_leafing == 2);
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
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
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
