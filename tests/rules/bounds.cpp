// Prints bounds on a book's chance at budgets far smaller than the flags allow, as a JSON list: show-bounds BOOK
#include "formats/project/project.hpp"
#include "rules/solver/heroes.hpp"
#include "rules/solver/solver.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

using namespace tabook;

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

int main(int argc, char** argv) try {
    Workspace workspace;
    const Project project = load_project({{std::vector<std::string>(argv, argv + argc).at(1)}}, workspace);
    const rules::Program& program = project.book.game.value().program;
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
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
