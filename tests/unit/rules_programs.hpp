// Small programs, written by hand, for the tests of rules/.
#pragma once

#include "rules/machine.hpp"

namespace tabook::rules::example {

// Variables, after `roll` and `round`.
constexpr int gold = 2;
constexpr int stamina = 4;
constexpr int key = 6;
// Sections. Those of a test come after them.
constexpr int victory = 0;
constexpr int death = 1;
constexpr int first = 2;

inline Amount dice(int count, int sides) { return {Op::dice, sides, {number(count)}}; }
inline Amount at_least(int index, int value) { return combine(Op::at_least, variable(index), number(value)); }
inline Set change(int index, int by) { return {index, combine(Op::add, variable(index), number(by))}; }

/// The hero has 3 gold, 5 stamina that is capped and runs out, and no key. A foot follows each section's steps.
inline Program program_of(const std::vector<std::vector<Step::Kind>>& sections) {
    using Kind = Variable::Kind;
    Program program;
    program.variables = {{Kind::scratch, "roll"},
                         {Kind::scratch, "round"},
                         {Kind::score, "gold", 0},
                         {Kind::start, "gold.start", 0},
                         {Kind::score, "stamina", 0, largest_value, true, death},
                         {Kind::start, "stamina.start", 0},
                         {Kind::item, "key", 0, 1}};
    program.beginnings = {{gold, number(3)}, {stamina, number(5)}};
    program.scenes = {{{Step{Stand{}}}, Scene::End::victory}, {{Step{Stand{}}}, Scene::End::death}};
    program.start = first;
    for (const std::vector<Step::Kind>& steps : sections) {
        Code& code = program.scenes.emplace_back().code;
        for (const Step::Kind& step : steps) code.push_back({step, 0});
        code.push_back({Stand{count(code)}});
    }
    return program;
}

inline Option choice(int to, Amount open = number(1)) { return {Option::Kind::choice, std::move(open), to, 0}; }
inline Stand choices(std::vector<Option> options) { return {.options = std::move(options)}; }

} // namespace tabook::rules::example
