// The solver, on games whose odds can be worked out by hand.
#include "rules/solver/solver.hpp"
#include "tests/unit/catch.hpp"
#include "tests/unit/rules_programs.hpp"

#include <cmath>

namespace tabook::rules::example {
namespace {

Odds odds_of(const Program& program) { return Solver(program, {.work = 1'000'000, .memory = 50'000'000}).solve(); }

bool is_exactly(const Odds& odds, double chance) { return odds.exact && std::abs(odds.chance.low - chance) < 1e-9; }

/// Wins with a die that shows at least this.
std::vector<Step::Kind> gamble(int face) {
    return {Set{roll_variable, dice(1, 6)}, Unless{at_least(roll_variable, face), 3}, Leave{victory}, Leave{death}};
}

} // namespace

TEST_CASE("the solver takes the better of two gambles") {
    const Program program =
        program_of({{choices({choice(1), choice(2)}), Leave{first + 1}, Leave{first + 2}}, gamble(6), gamble(3)});
    CHECK(is_exactly(odds_of(program), 4.0 / 6));
}

TEST_CASE("the solver pays for as many tries as the gold buys") {
    const Program program = program_of({{Ask{0, at_least(gold, 1), 5}, change(gold, -1), Set{roll_variable, dice(1, 2)},
                                         Unless{at_least(roll_variable, 2), 0}, Leave{victory}, Leave{death}}});
    CHECK(is_exactly(odds_of(program), 7.0 / 8));
}

TEST_CASE("a fight is lost by five misses in a row") {
    const Program program = program_of({{NextFoe{0}, change(round_variable, 1), Set{roll_variable, dice(1, 2)},
                                         Unless{inverted(at_least(roll_variable, 2)), 5}, change(stamina, -1),
                                         Unless{at_least(roll_variable, 2), 1}, EndFight{}, Leave{victory}}});
    CHECK(is_exactly(odds_of(program), 31.0 / 32));
}

TEST_CASE("heroes count by how often they are rolled, and those who are stuck are found") {
    Program program = program_of({{choices({choice(1, at_least(gold, 10))}), Leave{victory}}});
    program.beginnings[0].amount = dice(2, 6);
    const Odds odds = odds_of(program);
    CHECK(is_exactly(odds, 6.0 / 36));
    CHECK(odds.weakest.chance.high == 0);
    CHECK(odds.strongest.chance.low == 1);
    REQUIRE(odds.stuck.size() == 1);
    CHECK(odds.stuck[0].way == std::vector{first});
}

} // namespace tabook::rules::example
