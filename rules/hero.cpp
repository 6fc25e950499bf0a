#include "rules/hero.hpp"

#include <algorithm>

namespace tabook::rules {
namespace {

void add_point(const Program& program, Values& hero, int wanted) {
    std::vector<int> among = program.points.among;
    std::rotate(among.begin(), std::ranges::find(among, wanted), among.end());
    const auto score =
        std::ranges::find_if(among, [&](int each) { return item(hero, each) < program.variable(each).max; });
    if (score != among.end()) begin_with(program, hero, *score, item(hero, *score) + 1);
}

} // namespace

Values with_picks(const Program& program, Values hero, const Picks& picks) {
    for (const int pick : picks) {
        const Variable& picked = program.variable(pick);
        if (picked.kind == Variable::Kind::score)
            add_point(program, hero, pick);
        else
            item(hero, pick) = 1;
        if (picked.owed != none) item(hero, picked.owed) = 1;
    }
    return hero;
}

Picks random_picks(const Program& program, Picks picks, RandomSource& random) {
    for (const TalentGroup& group : program.talent_groups) {
        std::vector<int> open = group.talents;
        const auto held = std::erase_if(open, [&](int talent) { return std::ranges::count(picks, talent) > 0; });
        for (auto chosen = static_cast<int>(held); chosen < group.choose; ++chosen) {
            std::swap(open[random.below(open.size())], open.back());
            picks.push_back(open.back());
            open.pop_back();
        }
    }
    const std::vector<int>& among = program.points.among;
    for (int point = 0; point < program.points.share; ++point) picks.push_back(among[random.below(among.size())]);
    return picks;
}

Values random_hero(const Program& program, RandomSource& random) {
    const Values rolled = Machine(program, random.die()).roll_hero();
    Values hero = with_picks(program, rolled, random_picks(program, {}, random));
    if (program.carried.empty() || random.below(2) == 0) return hero;
    for (const int carried : program.carried) {
        const Variable& own = program.variable(carried);
        if (own.is_found()) item(hero, carried) = static_cast<int>(random.below(2));
        if (own.kind == Variable::Kind::veteran) item(hero, carried) = 1;
    }
    return hero;
}

} // namespace tabook::rules
