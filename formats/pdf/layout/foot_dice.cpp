#include "formats/pdf/layout/foot_dice.hpp"

#include "formats/pdf/layout/blocks.hpp"
#include "shuffler/random.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace tabook {
namespace {

std::vector<Throw> all_throws(Dice dice) {
    std::vector<Throw> all(1);
    for (int die = 0; die < dice.count; ++die)
        for (const Throw& so_far : std::exchange(all, {}))
            for (int face = 1; face <= dice.sides; ++face) all.emplace_back(so_far).push_back(face);
    return all;
}

int sum_of(const Throw& faces) { return std::accumulate(faces.begin(), faces.end(), 0); }

/// Takes each time the throw that adds least to the chi-square of the sums and of the faces.
std::vector<Throw> fairest_of(std::vector<Throw> open, std::size_t wanted, int sides) {
    std::map<int, double> chances; // of each sum
    for (const Throw& faces : open) chances[sum_of(faces)] += 1.0 / static_cast<double>(open.size());
    std::map<int, int> sums;
    std::map<std::pair<std::size_t, int>, int> shown; // by die and face
    const auto cost = [&](const Throw& faces) {
        double added = (2 * sums[sum_of(faces)] + 1) / chances[sum_of(faces)];
        for (std::size_t die = 0; die < faces.size(); ++die) added += (2.0 * shown[{die, faces[die]}] + 1) * sides;
        return added;
    };
    std::vector<Throw> taken;
    while (taken.size() < wanted) {
        const auto best = std::ranges::min_element(open, {}, cost);
        ++sums[sum_of(*best)];
        for (std::size_t die = 0; die < best->size(); ++die) ++shown[{die, (*best)[die]}];
        taken.push_back(*best);
        open.erase(best);
    }
    return taken;
}

void draw_pips(Strip& strip, const Box& die, int face) {
    constexpr std::array<std::string_view, 6> pips{"4", "26", "246", "0268", "02468", "023568"}; // on a grid of 3 by 3
    const double size = 0.19 * die.width;
    for (const char pip : pips.at(static_cast<std::size_t>(face - 1))) {
        const auto [row, column] = std::div(pip - '0', 3);
        strip.fixtures.push_back({Fixture::Ink{.round = true},
                                  {die.x + die.width * (1 + column) / 4 - size / 2,
                                   die.y + die.width * (1 + row) / 4 - size / 2, size, size}});
    }
}

} // namespace

std::vector<Throw> fair_throws(Dice dice, std::size_t pages) {
    std::vector<Throw> all = all_throws(dice);
    Random random(1);
    random.shuffle(all);
    std::vector<Throw> throws = fairest_of(all, pages % all.size(), dice.sides);
    while (throws.size() < pages) throws.insert(throws.end(), all.begin(), all.end());
    random.shuffle(throws);
    return throws;
}

Strip draw_throw(Compositor& compositor, const Throw& faces, int sides, const Column& column) {
    constexpr double line = 1.5 * hairline;
    const double height = 1.2 * column.em();
    const double width = sides < 100 ? height : 1.6 * height;
    const double step = width + 0.3 * column.em();
    Strip strip{.height = height};
    double x =
        column.alignment == Alignment::left ? 0 : column.width - width - step * static_cast<double>(faces.size() - 1);
    for (const int face : faces) {
        for (const double side : {x, x + width - line}) strip.add_rule({side, 0, line, height});
        for (const double y : {0.0, height - line}) strip.add_rule({x, y, width, line});
        if (sides == 6) {
            draw_pips(strip, {x, 0, width, height}, face);
        } else {
            Column inside = column.scaled(0.7).aligned(Alignment::centre).in({.bold = true, .lining = true});
            std::tie(inside.x, inside.width) = std::pair(x - width, 3 * width);
            const Strip number = set_paragraph(compositor, only_text(std::to_string(face)), inside, {}).front();
            strip.overlay(number, 0, 0.7 * height - number.baseline);
        }
        x += step;
    }
    return strip;
}

} // namespace tabook
