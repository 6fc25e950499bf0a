#include "rules/iteration/model.hpp"

#include "rules/analysis/reach.hpp"

#include <numeric>

namespace tabook::rules {
namespace {

constexpr int most_lanes = 128;

void each_set(const Program& program, const std::function<void(const Set&)>& visit) {
    const auto visit_all = [&](const Code& code) {
        for (const Step& step : code)
            if (const auto* set = step.as<Set>()) visit(*set);
    };
    for (const Scene& scene : program.scenes) visit_all(scene.code);
    for (const Use& use : program.uses) visit_all(use.code);
}

Ranges moves_in(const Program& program, const Ranges& overall) {
    Ranges moves(program.variables.size(), exactly(0));
    each_set(program, [&](const Set& set) {
        Ranges from_nothing = overall;
        item(from_nothing, set.variable) = exactly(0);
        const Range own = hull(range_of(set.amount, from_nothing, program), {0, 1});
        Range& all = item(moves, set.variable);
        all = range_from(0LL + all.low + own.low, 0LL + all.high + own.high);
    });
    return moves;
}

/// The dense score is one that can run out, if there is one; and of those, the one that changes most.
Layout layout_of(const Program& program, const Ranges& overall) {
    std::vector<int> changes(program.variables.size());
    each_set(program, [&](const Set& set) { ++item(changes, set.variable); });
    const auto claim = [&](int score) { return std::pair(program.variable(score).zero != none, item(changes, score)); };
    Layout layout{.variables = std::vector<int>(program.variables.size()), .levels = changes};
    for (const int score : program.variables_of(Variable::Kind::score))
        if (const Range range = item(overall, score); range.high - range.low < most_lanes && item(changes, score) > 0 &&
                                                      (layout.dense == none || claim(score) > claim(layout.dense)))
            std::tie(layout.dense, layout.lanes) = std::pair(score, range);

    // What is rolled once tells most heroes apart, and what lasts for a section is soonest done with.
    const auto depth = [&](int index) {
        const Variable& variable = program.variable(index);
        if (variable.is_passing()) return 1;
        if (variable.kind == Variable::Kind::score || variable.kind == Variable::Kind::start)
            return item(changes, index) == 0 ? 0 : 2;
        return variable.kind == Variable::Kind::talent ? 3 : 4;
    };
    std::iota(layout.variables.begin(), layout.variables.end(), 0);
    std::ranges::stable_sort(layout.variables, {}, depth);
    for (int level = 0; level < count(layout.variables); ++level)
        item(layout.levels, item(layout.variables, level)) = level;
    return layout;
}

} // namespace

Domains::Domains(const Program& program, const Flow& flow, const Liveness& liveness, const Ranges& heroes)
    : liveness_(liveness), overall_(bounds_of(program)) {
    if (!has_room(program, count(program.scenes))) return;
    if (has_room(program, 4 * flow.points())) by_point_.resize(static_cast<std::size_t>(flow.points()));
    overall_ = follow_ranges(program, flow, heroes, [&](int section, int step, const Ranges& ranges) {
        if (by_point_.empty()) return;
        Ranges& held = item(by_point_, flow.point(section, step));
        absorb(held, ranges);
        // Things are dropped one after another, at the same step.
        if (const auto* drop = item(program.scene(section).code, step).as<Drop>()) {
            Ranges after = held;
            drop_range(program, after, *drop);
            absorb(held, after);
        }
    });
    // In a loop, a range is widened to more than any rule gives.
    for (Ranges& held : by_point_)
        for (std::size_t i = 0; i < held.size(); ++i) held[i] = overall_[i].clamp(held[i]);
}

Range Domains::distinct(int point, int variable) const {
    const Range all = item(held(point), variable);
    const Range live = item(liveness_.at(point), variable);
    return live.empty() ? exactly(all.high) : all.clamp(live);
}

Model::Model(Program game, Ranges all_heroes)
    : program(std::move(game)), flow(program), heroes(std::move(all_heroes)), liveness(program, flow, heroes),
      domains(program, flow, liveness, heroes), layout(layout_of(program, domains.overall())),
      moves(moves_in(program, domains.overall())), loop_tops(static_cast<std::size_t>(flow.points())) {
    for (int section = 0; section < count(program.scenes); ++section) {
        const Code& code = program.scene(section).code;
        for (int at = 0; at < count(code); ++at)
            if (const auto* unless = item(code, at).as<Unless>(); unless != nullptr && unless->to <= at)
                item(loop_tops, flow.point(section, unless->to)) = true;
    }
}

} // namespace tabook::rules
