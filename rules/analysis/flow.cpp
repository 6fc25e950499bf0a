#include "rules/analysis/flow.hpp"

#include <algorithm>

namespace tabook::rules {

Flow::Flow(const Program& program) : onward(program.scenes.size()), backward(onward.size()), rank(onward.size(), none) {
    std::vector<int> roots = program.other_starts;
    roots.insert(roots.end(), program.entries.begin(), program.entries.end());
    for (const Variable& variable : program.variables)
        if (variable.zero != none) roots.push_back(variable.zero);
    for (const Use& use : program.uses)
        for (const Step& step : use.code)
            if (const auto* leave = step.as<Leave>()) roots.push_back(leave->section);
    roots.push_back(program.start);
    for (int section = 0; section < count(program.scenes); ++section) {
        const Scene& scene = program.scene(section);
        first_points_.push_back(first_points_.back() + count(scene.code));
        for (const Step& step : scene.code) {
            const auto* leave = step.as<Leave>();
            if (leave == nullptr) continue;
            item(onward, section).push_back(leave->section);
            item(backward, leave->section).push_back(section);
        }
    }
    put_in_order(roots);
    gather_components();
}

void Flow::put_in_order(const std::vector<int>& roots) {
    std::vector<std::pair<int, std::size_t>> path; // a section, and how many of its ways have been tried
    const auto visit = [&](int section) {
        if (item(rank, section) == none) path.emplace_back(section, 0);
        item(rank, section) = 0;
    };
    for (const int root : roots)
        for (visit(root); !path.empty();) {
            const auto [section, tried] = path.back();
            if (tried < item(onward, section).size()) {
                ++path.back().second;
                visit(item(onward, section)[tried]);
            } else {
                order.push_back(section);
                path.pop_back();
            }
        }
    std::ranges::reverse(order);
    for (int place = 0; place < count(order); ++place) item(rank, item(order, place)) = place;
}

// Kosaraju's method: in that order, what leads to a section and is in no component yet is in the same one.
void Flow::gather_components() {
    std::vector<int> heads(rank.size(), none);
    for (const int head : order)
        for (std::vector<int> waiting{head}; !waiting.empty();) {
            const int section = waiting.back();
            waiting.pop_back();
            if (item(rank, section) == none || item(heads, section) != none) continue;
            item(heads, section) = head;
            waiting.insert(waiting.end(), item(backward, section).begin(), item(backward, section).end());
        }
    std::ranges::stable_sort(order, {}, [&](int section) { return item(rank, item(heads, section)); });
    for (int place = 0; place < count(order); ++place) item(rank, item(order, place)) = place;
    for (const int section : order) component.push_back(item(rank, item(heads, section)));
}

int end_of_offer(const Code& code, const Stand& stand, const Option& option) {
    for (int at = option.to; at < count(code); ++at)
        for (const int next : steps_after(item(code, at), at))
            if (next <= at) return item(code, at).is<Jump>() && next == stand.again ? at : none;
    return none;
}

int destination_of(const Code& code, const Option& option) {
    if (option.kind == Option::Kind::offer || option.kind == Option::Kind::target) return none;
    for (int at = option.to; at < count(code); ++at)
        if (const auto* leave = item(code, at).as<Leave>(); leave != nullptr && item(code, at).rule == option.rule)
            return leave->section;
    return none;
}

} // namespace tabook::rules
