#include "rules/analysis/idle.hpp"

#include "rules/in_vain.hpp"

namespace tabook::rules {
namespace {

bool leads_to_any(const Flow& flow, std::vector<int> waiting, const std::vector<int>& goals) {
    std::vector<bool> seen(flow.onward.size());
    std::vector<bool> is_goal(seen.size());
    for (const int goal : goals) item(is_goal, goal) = true;
    while (!waiting.empty() && !goals.empty()) {
        const int section = waiting.back();
        waiting.pop_back();
        if (item(seen, section)) continue;
        if (item(is_goal, section)) return true;
        item(seen, section) = true;
        waiting.insert(waiting.end(), item(flow.onward, section).begin(), item(flow.onward, section).end());
    }
    return false;
}

} // namespace

std::vector<int> idle_things(const Program& program, const Flow& flow) {
    std::vector<std::vector<int>> gained(program.variables.size());
    std::vector<std::vector<int>> read(gained.size());
    std::vector<bool> excused(gained.size()); // a use can be made anywhere
    for (const Use& use : program.uses) {
        item(excused, use.variable) = true;
        for (const Step& step : use.code)
            each_read(step, [&](int variable, int /*rule*/) { item(excused, variable) = true; });
    }
    for (const ItemKind& kind : program.kinds)
        if (kind.limit) each_named(*kind.limit, [&](int variable) { item(excused, variable) = true; });
    std::vector<int> anywhere; // what the sheet itself leads to
    for (const int section : flow.order) {
        if (item(flow.backward, section).empty() && section != program.start) anywhere.push_back(section);
        for (const Step& step : program.scene(section).code) {
            const auto note = [&](int variable) { item(read, variable).push_back(section); };
            if (const auto* stand = step.as<Stand>())
                for (const Option& option : stand->options) each_asked(option.open, note);
            else if (const auto* ask = step.as<Ask>())
                each_asked(ask->open, note);
            else
                each_read(step, [&](int variable, int /*rule*/) { note(variable); });
            if (const auto* set = step.as<Set>(); set != nullptr && set->amount != number(0))
                item(gained, set->variable).push_back(section);
        }
    }
    for (const Variable& score : program.variables)
        if (score.zero != none) anywhere.push_back(score.zero);
    std::vector<int> idle;
    for (int variable = 0; variable < count(gained); ++variable) {
        std::vector<int>& from = item(gained, variable);
        if (!program.variable(variable).is_found() || from.empty() || item(excused, variable)) continue;
        for (const int section : anywhere) from.push_back(section);
        if (!leads_to_any(flow, from, item(read, variable))) idle.push_back(variable);
    }
    return idle;
}

} // namespace tabook::rules
