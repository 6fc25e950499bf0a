#include "formats/pdf/text/line_breaks.hpp"
#include "shuffler/random.hpp"
#include "tests/unit/catch.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = Breakpoint::Kind;
using Indices = std::vector<std::size_t>;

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

} // namespace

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
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        std::vector<double> widths(1 + random.below(60));
        for (double& width : widths) width = static_cast<double>(1 + random.below(random.below(20) == 0 ? 90 : 12));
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

} // namespace tabook
