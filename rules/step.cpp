#include "rules/step.hpp"

namespace tabook::rules {

void each_read(const Step& step, const std::function<void(int variable, int rule)>& visit) {
    const auto in = [&](const Amount& amount, int rule) {
        each_variable(amount, [&](int variable) { visit(variable, rule); });
    };
    step.visit([&](const Set& set) { in(set.amount, step.rule); },
               [&](const OneOf<Unless, Show> auto& test) { in(test.condition, step.rule); },
               [&](const Ask& ask) { in(ask.open, step.rule); },
               [&](const Stand& stand) {
                   for (const Option& option : stand.options) in(option.open, option.rule);
               },
               [](const OneOf<Jump, Leave, Pause, NextFoe, EndFight> auto&) {});
}

std::vector<Option> options_in(const Code& code) {
    std::vector<Option> options;
    for (const Step& step : code)
        if (const auto* stand = step.as<Stand>())
            options.insert(options.end(), stand->options.begin(), stand->options.end());
    return options;
}

} // namespace tabook::rules
