#include "rules/solver/habits.hpp"

#include <queue>

namespace tabook::rules {

Habits::Habits(const Ground& ground)
    : ground_(ground), records_(static_cast<std::size_t>(ground.flow.points())),
      distances_(ground.program.scenes.size(), largest_value) {
    std::queue<std::pair<int, int>> waiting;
    for (int section = 0; section < count(distances_); ++section)
        if (ground.program.scene(section).end == Scene::End::victory) waiting.emplace(section, 0);
    for (; !waiting.empty(); waiting.pop()) {
        const auto [section, distance] = waiting.front();
        if (item(distances_, section) <= distance) continue;
        item(distances_, section) = distance;
        for (const int from : item(ground.flow.backward, section)) waiting.emplace(from, distance + 1);
    }
}

void Habits::learn(int point, Action action, double regret) {
    std::vector<Record>& records = item(records_, point);
    const auto found = std::ranges::find(records, action, &Record::action);
    Record& record = found != records.end() ? *found : records.emplace_back(Record{action});
    record.regret += regret;
    ++record.times;
}

Action Habits::likeliest(const State& state, const std::vector<Action>& open) const {
    const std::vector<Record>& records = item(records_, ground_.flow.point(state.section, state.step));
    const Code& code = ground_.program.scene(state.section).code;
    // The least regret; then what stays in the section, as that is mostly a gain; then the nearest to a victory.
    const auto rank = [&](Action action) {
        const auto record = std::ranges::find(records, action, &Record::action);
        const int target = action.kind == Action::Kind::option
                               ? destination_of(code, item(item(code, state.step).options, action.index))
                               : none;
        const double regret = record != records.end()            ? record->regret / record->times
                              : action.kind == Action::Kind::use ? 1
                                                                 : 0.01;
        return std::pair(static_cast<int>(regret * 1e6), target == none ? none : item(distances_, target));
    };
    return *std::ranges::min_element(open, {}, rank);
}

} // namespace tabook::rules
