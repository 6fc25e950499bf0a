// What is known of a program without playing it: distributions, ranges, reach, faults and liveness.
#include "rules/analysis/distribution.hpp"
#include "rules/analysis/faults.hpp"
#include "rules/analysis/liveness.hpp"
#include "rules/analysis/reach.hpp"
#include "tests/unit/catch.hpp"
#include "tests/unit/rules_programs.hpp"

#include <cmath>

namespace tabook::rules::example {
namespace {

bool has_chance(const Amount& amount, int value, double expected) {
    const Program program;
    Distributions distributions(program);
    double found = 0;
    for (const auto& [each, chance] : distributions.of(amount, {})) found += each == value ? chance : 0;
    return std::abs(found - expected) < 1e-12;
}

} // namespace

TEST_CASE("dice have the chances that counting gives") {
    CHECK(has_chance(dice(2, 6), 7, 6.0 / 36));
    CHECK(has_chance(dice(2, 6), 1, 0));
    CHECK(has_chance(combine(Op::most, dice(1, 6), dice(1, 6)), 6, 11.0 / 36));
    CHECK(has_chance({Op::dice, 2, {dice(1, 2)}}, 2, 1.0 / 4 + 1.0 / 8));
    CHECK(has_chance({Op::exploding_dice, 6, {number(1)}}, 6, 0));
    CHECK(has_chance({Op::exploding_dice, 6, {number(1)}}, 8, 1.0 / 36));
}

TEST_CASE("a range holds all that an amount can come to, and a condition narrows it") {
    const Program program = program_of({});
    Ranges ranges = hero_ranges(program);
    ranges[gold] = {0, 10};
    CHECK(range_of(combine(Op::subtract, dice(2, 6), variable(gold)), ranges, program) == Range{-8, 12});
    REQUIRE(assume(at_least(gold, 4), false, ranges, program));
    CHECK(ranges[gold] == Range{0, 3});
    CHECK_FALSE(assume(at_least(gold, 4), true, ranges, program));
}

TEST_CASE("ranges follow branches, and a loop settles at the bounds") {
    const Program branch = program_of({{Ask{0, number(1), 2}, change(gold, 4), Leave{victory}}});
    CHECK(follow_ranges(branch, Flow(branch), hero_ranges(branch))[gold] == Range{3, 7});
    const Program loop = program_of({{Ask{0, number(1), 3}, change(gold, 1), Jump{0}, Leave{victory}}});
    CHECK(follow_ranges(loop, Flow(loop), hero_ranges(loop))[gold] == Range{3, largest_value});
}

TEST_CASE("a way that needs what nobody has is never passed") {
    const Program program =
        program_of({{choices({choice(1, variable(key)), choice(2)}), Leave{victory}, Leave{death}}});
    const Flow flow(program);
    const Faults faults = find_faults(program, flow);
    CHECK_FALSE(item(faults.passed, flow.point(victory, 0)));
    CHECK(item(faults.passed, flow.point(death, 0)));
    CHECK(faults.never_held == std::set{std::tuple(first, 0, key)});
    CHECK(faults.stuck.empty());
}

TEST_CASE("the rolls that no choice covers are named") {
    const Program program = program_of(
        {{Set{roll_variable, dice(1, 6)}, choices({choice(2, at_least(roll_variable, 3))}), Leave{victory}}});
    const Faults faults = find_faults(program, Flow(program));
    REQUIRE(faults.stuck.size() == 1);
    CHECK(faults.stuck[0].rolls == Values{1, 2});
}

TEST_CASE("a score is live only where, and as far as, something will read it") {
    Program program = program_of({{change(gold, 2), Unless{at_least(gold, 10), 3}, Leave{victory}, Leave{death}}});
    program.beginnings[0].amount = dice(1, 20);
    const Flow flow(program);
    const Liveness liveness(program, flow, hero_ranges(program));
    CHECK(liveness.at(flow.point(first, 0))[gold] == Range{7, 8});
    CHECK(liveness.at(flow.point(first, 1))[gold] == Range{9, 10});
    CHECK(liveness.at(flow.point(first, 2))[gold].empty());
    CHECK(liveness.at(flow.point(first, 0))[stamina].empty());
}

} // namespace tabook::rules::example
