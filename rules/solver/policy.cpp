#include "rules/solver/policy.hpp"

#include <queue>

namespace tabook::rules {

Policy::Policy(const Context& context)
    : context_(context), records_(static_cast<std::size_t>(context.flow.points())),
      distances_(context.program.scenes.size(), largest_value) {
    std::queue<std::pair<int, int>> waiting;
    for (int section = 0; section < count(distances_); ++section)
        if (context.program.scene(section).end == Scene::End::victory) waiting.emplace(section, 0);
    for (; !waiting.empty(); waiting.pop()) {
        const auto [section, distance] = waiting.front();
        if (item(distances_, section) <= distance) continue;
        item(distances_, section) = distance;
        for (const int from : item(context.flow.backward, section)) waiting.emplace(from, distance + 1);
    }
}

void Policy::learn(int point, Action action, double regret) {
    std::vector<Record>& records = item(records_, point);
    const auto found = std::ranges::find(records, action, &Record::action);
    Record& record = found != records.end() ? *found : records.emplace_back(Record{action});
    record.regret += regret;
    ++record.times;
}

Action Policy::likeliest(const State& state, const std::vector<Action>& open) const {
    const std::vector<Record>& records = item(records_, context_.flow.point(state.section, state.step));
    const Code& code = context_.program.scene(state.section).code;
    // The least regret; then what stays in the section, as that is mostly a gain; then the nearest to a victory.
    const auto rank = [&](Action action) {
        const auto record = std::ranges::find(records, action, &Record::action);
        const int target =
            action.kind == Action::Kind::option
                ? destination_of(code, item(std::get<Stand>(item(code, state.step).kind).options, action.index))
                : none;
        const double regret = record != records.end()            ? record->regret / record->times
                              : action.kind == Action::Kind::use ? 1
                                                                 : 0.01;
        return std::pair(static_cast<int>(regret * 1e6), target == none ? none : item(distances_, target));
    };
    return *std::ranges::min_element(open, {}, rank);
}

} // namespace tabook::rules
