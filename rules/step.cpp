#include "rules/step.hpp"

namespace tabook::rules {

void each_amount(const Step& step, const std::function<void(const Amount&, int rule)>& visit) {
    step.visit([&](const Set& set) { visit(set.amount, step.rule); },
               [&](const OneOf<Unless, Show> auto& test) { visit(test.condition, step.rule); },
               [&](const Ask& ask) { visit(ask.open, step.rule); },
               [&](const Stand& stand) {
                   for (const Option& option : stand.options) visit(option.open, option.rule);
               },
               [](const OneOf<Jump, Leave, Drop, Pause, NextFoe, Face, EndFight> auto&) {});
}

void each_read(const Step& step, const std::function<void(int variable, int rule)>& visit) {
    each_amount(step, [&](const Amount& amount, int rule) {
        each_variable(amount, [&](int variable) { visit(variable, rule); });
    });
}

std::vector<int> steps_after(const Step& step, int at) {
    using Steps = std::vector<int>;
    return step.visit(
        [&](const Unless& unless) {
            return Steps{at + 1, unless.to};
        },
        [](const Jump& jump) { return Steps{jump.to}; }, [](const Leave&) { return Steps(); },
        [&](const Ask& ask) {
            return Steps{at + 1, ask.declined};
        },
        [](const Stand& stand) {
            Steps steps(stand.onward == none ? 0 : 1, stand.onward);
            for (const Option& option : stand.options) steps.push_back(option.to);
            return steps;
        },
        [&](const OneOf<Set, Drop> auto&) { return Steps{at + 1}; },
        [&](const Display auto&) { return Steps{at + 1}; });
}

std::vector<Option> options_in(const Code& code) {
    std::vector<Option> options;
    for (const Step& step : code)
        if (const auto* stand = step.as<Stand>())
            options.insert(options.end(), stand->options.begin(), stand->options.end());
    return options;
}

} // namespace tabook::rules
