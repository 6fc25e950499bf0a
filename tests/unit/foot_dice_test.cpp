#include "formats/pdf/layout/foot_dice.hpp"
#include "tests/unit/catch.hpp"

#include <cmath>
#include <map>

namespace tabook {

TEST_CASE("over any count of pages, two dice show each sum and each face about as often as they would fall") {
    for (std::size_t pages = 1; pages <= 150; ++pages) {
        const std::vector<Throw> throws = fair_throws({2, 6}, pages);
        REQUIRE(throws.size() == pages);
        std::map<int, double> sums;
        std::map<std::pair<int, int>, double> faces;
        for (const Throw& each : throws) {
            ++sums[each[0] + each[1]];
            ++faces[{0, each[0]}];
            ++faces[{1, each[1]}];
        }
        const auto all = static_cast<double>(pages);
        for (int sum = 2; sum <= 12; ++sum) CHECK(std::abs(sums[sum] - all * (6 - std::abs(sum - 7)) / 36) < 1.5);
        for (int die = 0; die < 2; ++die)
            for (int face = 1; face <= 6; ++face) CHECK(std::abs(faces[{die, face}] - all / 6) < 1.5);
    }
}

} // namespace tabook
