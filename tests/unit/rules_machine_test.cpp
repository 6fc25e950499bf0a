// The arithmetic of rules, and the machine that plays them.
#include "tests/unit/catch.hpp"
#include "tests/unit/rules_programs.hpp"

namespace tabook::rules::example {
namespace {

int value_of(Op op, int left, int right) { return evaluate(combine(op, number(left), number(right)), {}, {}); }

Die showing(Values faces) {
    return [faces = std::move(faces), next = std::size_t{0}](int /*sides*/) mutable { return faces.at(next++); };
}

} // namespace

TEST_CASE("division rounds down, and no result overflows") {
    CHECK(value_of(Op::divide, 7, 2) == 3);
    CHECK(value_of(Op::divide, -7, 2) == -4);
    CHECK(value_of(Op::divide, 7, 0) == 0);
    CHECK(value_of(Op::multiply, largest_value, -largest_value) == -largest_value);
}

TEST_CASE("a table is counted from 1, and held to its edges") {
    const std::vector<Table> tables{{{1, 2, 3}, {4, 5, 6}}};
    CHECK(evaluate({Op::table, 0, {number(2), number(1)}}, {}, tables) == 4);
    CHECK(evaluate({Op::table, 0, {number(-5), number(9)}}, {}, tables) == 3);
}

TEST_CASE("dice are rolled from left to right, and again while they explode") {
    CHECK(evaluate(combine(Op::subtract, dice(2, 6), dice(1, 6)), {}, {}, showing({6, 5, 1})) == 10);
    CHECK(evaluate({Op::exploding_dice, 6, {number(1)}}, {}, {}, showing({6, 6, 2})) == 14);
    CHECK(evaluate({Op::exploding_dice, 6, {number(2)}}, {}, {}, showing({2, 2, 6, 1})) == 11);
}

TEST_CASE("each kind of variable has its own row") {
    for (const KindTraits& traits : variable_kinds) CHECK(&traits_of(traits.kind) == &traits);
}

TEST_CASE("a capped score stays below its start, and runs out once") {
    const Program program = program_of({});
    Values hero = Machine(program, {}).roll_hero();
    CHECK(assign(program, hero, stamina, 9) == none);
    CHECK(hero[stamina] == 5);
    assign(program, hero, start_of(stamina), 2);
    CHECK(hero[stamina] == 2);
    CHECK(assign(program, hero, stamina, -1) == death);
    CHECK(hero[stamina] == 0);
    CHECK(assign(program, hero, stamina, -1) == none);
}

TEST_CASE("a roll decides the way, and is forgotten in the next section") {
    const Program program = program_of({{Pause{}, Set{roll_variable, dice(1, 6)}, Unless{at_least(roll_variable, 4), 4},
                                         Leave{victory}, Leave{death}}});
    for (const int face : {3, 4}) {
        const Machine machine(program, showing({face}));
        State state{machine.roll_hero(), first};
        CHECK(machine.advance(state).empty());
        CHECK(state.section == (face == 4 ? victory : death));
        CHECK(state.values[roll_variable] == 0);
    }
}

TEST_CASE("a question is asked only of those who can say yes") {
    const Program program = program_of({{Ask{0, at_least(gold, 2), 3}, change(gold, -2), Jump{0}}});
    const Machine machine(program, {});
    State state{machine.roll_hero(), first};
    REQUIRE(machine.advance(state) == std::vector<Action>{{Action::Kind::yes}, {Action::Kind::no}});
    machine.act(state, {Action::Kind::yes});
    CHECK(machine.advance(state).empty());
    CHECK(state.values[gold] == 1);
    CHECK(is_stuck(program, state));
}

TEST_CASE("a use can open a choice") {
    Program program = program_of({{Stand{0, true, none, {choice(1, variable(key))}}, Leave{victory}}});
    program.uses = {{gold, at_least(gold, 3), {Step{change(gold, -3)}, Step{Set{key, number(1)}}}}};
    const Machine machine(program, {});
    State state{machine.roll_hero(), first};
    REQUIRE(machine.advance(state) == std::vector<Action>{{Action::Kind::use}});
    machine.act(state, {Action::Kind::use});
    CHECK(machine.advance(state) == std::vector<Action>{{Action::Kind::option}});
}

} // namespace tabook::rules::example
