#include "rules/solver/cohort.hpp"

#include <cmath>

namespace tabook::rules {

double Cohort::gap() const {
    double sum = 0;
    for (const RatedHero* hero : heroes)
        if (!hero->chance.meet())
            sum += hero->share * (hero->chance.high - hero->chance.low) / (hero->chance.low < enough ? 1 : 100);
    return sum;
}

Ranges Cohort::ranges(const Program& program, bool all_choices) const {
    Ranges all(program.variables.size());
    const auto add = [&](const Values& hero) {
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = hull(all[i], exactly(hero[i]));
    };
    for (const RatedHero* hero : heroes) add(with_picks(program, hero->rolled, choices[choice]));
    if (!all_choices || choices.size() == 1) return all;
    for (const Picks& picks : choices) add(with_picks(program, heroes[0]->rolled, picks));
    for (const RatedHero* hero : heroes)
        for (const int score : program.points.among) {
            add(hero->rolled);
            add(with_picks(program, hero->rolled, Picks(static_cast<std::size_t>(program.points.share), score)));
        }
    return all;
}

std::optional<Cohort> Cohort::split(const Program& program) {
    std::optional<std::pair<int, int>> best; // a score, and the most that the weaker half have of it
    double widest = -1;
    for (const int score : program.variables_of(Variable::Kind::score)) {
        const auto value_of = [&](const RatedHero* hero) { return item(hero->rolled, score); };
        const auto [least, most] = std::ranges::minmax(heroes, {}, value_of);
        if (value_of(least) == value_of(most) || (blurred != none && score != blurred)) continue;
        const int middle = value_of(least) + (value_of(most) - value_of(least)) / 2;
        std::array<double, 2> sums{};
        std::array<double, 2> counts{};
        for (const RatedHero* hero : heroes) {
            sums.at(value_of(hero) > middle ? 1 : 0) += hero->chance.low + hero->chance.high;
            ++counts.at(value_of(hero) > middle ? 1 : 0);
        }
        if (const double width = std::abs(sums[1] / counts[1] - sums[0] / counts[0]); width > widest)
            std::tie(widest, best) = std::pair(width, std::pair(score, middle));
    }
    blurred = none;
    is_to_split = false;
    if (!best) return std::nullopt;
    Cohort stronger = *this;
    const auto is_weaker = [&](const RatedHero* hero) { return item(hero->rolled, best->first) <= best->second; };
    std::erase_if(stronger.heroes, is_weaker);
    std::erase_if(heroes, std::not_fn(is_weaker));
    return stronger;
}

} // namespace tabook::rules
