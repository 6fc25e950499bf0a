#include "tests/probe/probe.hpp"

#include "rules/solver/heroes.hpp"
#include "rules/solver/solver.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace tabook::probe {
namespace {

double bound_of(const rules::Model& model, rules::Fights& fights, rules::Side side, rules::Precision precision) {
    rules::Solution solution(model, fights, nullptr, model.heroes, side, precision, {2'000'000}, false);
    try {
        solution.iteration.run();
    } catch (const rules::OverBudget&) {
        return side == rules::Side::upper ? 1 : 0;
    }
    double sum = 0;
    for (const rules::Hero& hero : rules::all_heroes(model)) {
        double best = 0;
        for (const rules::Picks& picks : rules::all_picks(model.program, {}, 1000))
            best = std::max(best, solution.chance_of(rules::with_picks(model.program, hero.values, picks)));
        sum += hero.share * best;
    }
    return sum;
}

} // namespace

void print_bounds(const Book& book) {
    const rules::Program& program = book.game.value().program;
    const rules::Model model(program, rules::hero_ranges(program));
    rules::Fights fights(model);
    nlohmann::json all = nlohmann::json::array();
    for (const int size : {1, 3, 6, 12, 40}) {
        const rules::Precision precision{size, 1, 0};
        all.push_back({bound_of(model, fights, rules::Side::lower, precision),
                       bound_of(model, fights, rules::Side::upper, precision)});
    }
    for (const long long work : {1'000, 10'000, 100'000}) {
        const rules::Bounds chance = rules::Solver(program, {.work = work, .memory = 100'000'000}).solve().chance;
        all.push_back({chance.low, chance.high});
    }
    std::cout << all << '\n';
}

} // namespace tabook::probe
