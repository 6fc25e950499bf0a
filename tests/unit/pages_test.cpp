#include "shuffler/random.hpp"
#include "shuffler/score.hpp"
#include "tests/unit/catch.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

using Indices = std::vector<std::size_t>;

constexpr std::uint64_t seeds = 200;

int below(Random& random, std::size_t bound) { return static_cast<int>(random.below(bound)); }

Galley galley_of(const std::vector<Slab>& slabs, Galley::Start start = Galley::Start::flow) { return {slabs, start}; }

std::vector<Spot> tops_of(const Galley& galley, Frame frame, Spot from = {}) {
    Cursor at{from};
    std::vector<Spot> tops;
    place(galley, frame, at, &tops);
    return tops;
}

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

TEST_CASE("columns are levelled above a spanning slab, and begin again below it") {
    const Galley galley = galley_of({{20}, {20}, {20}, {.height = 30, .gap = 5, .spans = true}, {20}, {20}, {20}});
    const auto at = [](int page, int column, int y, int top) { return Spot{page, column, y, 0, false, top}; };
    CHECK(tops_of(galley, {100, 2, true}) == std::vector{at(1, 0, 0, 0), at(1, 0, 20, 0), at(1, 1, 0, 0),
                                                         at(1, 0, 45, 40), at(1, 0, 75, 75), at(1, 1, 75, 75),
                                                         at(2, 0, 0, 0)});
}

TEST_CASE("with spanning slabs, none lies on another, and they are read in their order") {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Galley galley;
        for (int i = 0; i < 60; ++i)
            galley.slabs.push_back({1 + below(random, 40), below(random, 9), below(random, 3), below(random, 30) == 0,
                                    below(random, 6) == 0});
        const std::vector<Spot> tops = tops_of(galley, {100, 2, true});
        for (std::size_t b = 0; b < tops.size(); ++b) {
            REQUIRE(tops[b].y + galley.slabs[b].height <= 100);
            for (std::size_t a = 0; a < b; ++a) {
                const bool spans = galley.slabs[a].spans || galley.slabs[b].spans;
                const bool above = tops[a].y + galley.slabs[a].height <= tops[b].y;
                REQUIRE(tops[a].page <= tops[b].page);
                REQUIRE((tops[a].page < tops[b].page || above || (!spans && tops[a].column < tops[b].column)));
            }
        }
    }
}

TEST_CASE("easing the gaps before plates adds neither a page nor a spoiler") {
    constexpr std::size_t size = 30;
    int eased = 0;
    for (std::uint64_t seed = 0; seed < seeds / 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        MeasuredBook book{{400, 1 + below(random, 2)}, {}, std::vector<std::vector<Galley>>(size + 1)};
        Relations::Lists links(size);
        Numbers numbers;
        for (std::size_t i = 0; i < size; ++i) {
            book.sections.push_back({.slabs = std::vector<Slab>(3 + random.below(20), {10}), .plate = i % 7 == 6});
            links[i].push_back(random.below(size));
            numbers.push_back(static_cast<int>(i) + 1);
        }
        const Relations relations(links, Relations::Lists(size));
        const Score before = uneased_score(book, relations, numbers);
        const Score after = score(book, relations, numbers);
        REQUIRE(after.pages == before.pages);
        REQUIRE(after.spoilers.size() <= before.spoilers.size());
        eased += after.mean_leafing != before.mean_leafing ? 1 : 0;
    }
    CHECK(eased > 0);
}

TEST_CASE("no slab overlaps or overflows") {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Frame frame{100, 1 + below(random, 2)};
        Cursor full;
        for (int section = 0; section < 20; ++section) {
            Galley galley;
            for (int left = 1 + below(random, 5); left > 0; --left)
                galley.slabs.push_back(
                    {1 + below(random, 40), below(random, 9), below(random, 3), below(random, 20) == 0});
            Spot end = full;
            std::vector<Spot> tops;
            const Pages pages = place(galley, frame, full, &tops);
            REQUIRE(std::pair(pages.first, pages.last) == std::pair(tops.front().page, tops.back().page));
            for (std::size_t i = 0; i < tops.size(); ++i) {
                REQUIRE(std::tie(tops[i].page, tops[i].column, tops[i].y) >= std::tie(end.page, end.column, end.y));
                end = {tops[i].page, tops[i].column, tops[i].y + galley.slabs[i].height};
                REQUIRE(end.y <= frame.height);
            }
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

} // namespace tabook
