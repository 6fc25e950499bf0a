#include "rules/analysis/liveness.hpp"

#include "rules/analysis/reach.hpp"

#include <utility>

namespace tabook::rules {
namespace {

constexpr Range truth_range{-1, 1};
constexpr int patience = 3; // times round a loop, before a range that still grows is taken to be all

} // namespace

Liveness::Liveness(const Program& program, const Flow& flow, const Ranges& first)
    : program_(program), flow_(flow), overall_(bounds_of(program)), nothing_(overall_.size()) {
    use_points_.push_back(flow.points());
    for (const Use& use : program.uses) use_points_.push_back(use_points_.back() + count(use.code) + 1);
    if (has_room(program, flow.points())) {
        overall_ = follow_ranges(program, flow, first);
        settle();
    }
    // A score's start that does not matter must not hold the score down.
    for (int variable = 0; variable < count(overall_); ++variable) {
        const Range range = item(overall_, variable);
        stand_ins_.push_back(program.variable(variable).kind == Variable::Kind::start ? range.high : range.nearest(0));
    }
}

void Liveness::settle() {
    by_point_.assign(static_cast<std::size_t>(use_points_.back()), nothing_);
    for (int pass = 0, changes = 1; changes > 0; ++pass) {
        changes = 0;
        for (auto section = flow_.order.rbegin(); section != flow_.order.rend(); ++section) {
            const Scene& scene = program_.scene(*section);
            const auto live =
                std::span(by_point_).subspan(static_cast<std::size_t>(flow_.point(*section, 0)), scene.code.size());
            for (int again = 0; scene.end == Scene::End::no; ++again) {
                const bool changed = sweep(scene.code, live, nothing_, std::max(pass, again) > patience);
                if (!changed) break;
                ++changes;
            }
        }
    }
}

bool Liveness::may_raise(const Set& step) const {
    return step.amount.op != Op::subtract || step.amount.parts[0] != variable(step.variable) ||
           range_of(step.amount.parts[1], overall_, program_).low < 0;
}

bool Liveness::sweep(const Code& code, std::span<Ranges> live, const Ranges& at_end, bool widens) {
    bool changed = false;
    for (int at = count(code) - 1; at >= 0; --at)
        changed |= absorb(item(live, at), before(code, at, live, at_end), widens ? &overall_ : nullptr);
    return changed;
}

Ranges Liveness::on_entering(int section) const {
    Ranges live = at(flow_.point(section, 0));
    for (std::size_t i = 0; i < live.size(); ++i)
        if (program_.variables[i].is_passing()) live[i] = {};
    return live;
}

Ranges Liveness::before(const Code& code, int at, std::span<const Ranges> live, const Ranges& at_end) {
    const auto live_at = [&](int step) -> const Ranges& { return step < count(code) ? item(live, step) : at_end; };
    Ranges own;
    item(code, at).visit([&](const Leave& leave) { own = on_entering(leave.section); },
                         [&](const Jump& jump) { own = live_at(jump.to); },
                         [&](const Display auto&) { own = live_at(at + 1); },
                         [&](const Set& set) {
                             own = live_at(at + 1);
                             before_set(set, own);
                         },
                         [&](const Unless& unless) {
                             own = live_at(at + 1);
                             absorb(own, live_at(unless.to));
                             // A condition does not matter if all that it guards does not.
                             bool decides = unless.to <= at;
                             for (int inner = at + 1; inner < unless.to && !decides; ++inner)
                                 decides = matters(item(code, inner), inner, live_at(inner + 1));
                             if (decides) demand(unless.condition, truth_range, own);
                         },
                         [&](const Drop& drop) {
                             own = live_at(at + 1);
                             before_drop(drop, own);
                         },
                         [&](const Ask& ask) {
                             own = live_at(at + 1);
                             absorb(own, live_at(ask.declined));
                             demand(ask.open, truth_range, own);
                         },
                         [&](const Stand& stand) {
                             own = stand.onward == none ? nothing_ : live_at(stand.onward);
                             for (const Option& option : stand.options) {
                                 absorb(own, live_at(option.to));
                                 demand(option.open, truth_range, own);
                             }
                             for (int use = 0; stand.usable && use < count(program_.uses); ++use)
                                 before_use(use, live_at(stand.again), own);
                         });
    return own;
}

void Liveness::before_use(int index, const Ranges& after, Ranges& live) {
    const Use& use = item(program_.uses, index);
    std::vector<Ranges> inner(use.code.size(), nothing_);
    sweep(use.code, inner, after, false);
    inner.push_back(after);
    for (int step = 0; step < count(inner); ++step)
        absorb(item(by_point_, point_in_use(index, step)), item(inner, step));
    absorb(live, inner[0]);
    demand(use.open, truth_range, live);
}

bool Liveness::matters(const Step& step, int at, const Ranges& after) const {
    return step.visit(
        [&](const Set& set) {
            const Variable& own = program_.variable(set.variable);
            return !item(after, set.variable).empty() || own.zero != none || own.kind == Variable::Kind::start;
        },
        [&](const Unless& unless) { return unless.to <= at; }, [](const OneOf<Jump, Leave> auto&) { return true; },
        [](const Decision auto&) { return true; }, [](const Display auto&) { return false; });
}

void Liveness::before_set(const Set& step, Ranges& live) const {
    const int score = program_.score_behind(step.variable);
    const bool is_start = score != step.variable;
    const Variable& own = program_.variable(score);
    if (own.zero != none) {
        absorb(live, on_entering(own.zero));
        demand(variable(score), {0, 1}, live);
    }
    Range wanted = std::exchange(item(live, step.variable), {});
    if (own.zero != none) demand(variable(score), {0, 1}, live);
    if (is_start && (!wanted.empty() || !item(live, score).empty())) wanted = anything;
    if (own.capped && !is_start && !wanted.empty() && may_raise(step))
        demand(variable(start_of(score)), anything, live);
    demand(step.amount, wanted, live);
}

void Liveness::before_drop(const Drop& drop, Ranges& live) const {
    for (const int score : fatal_drops(program_, drop)) absorb(live, on_entering(program_.variable(score).zero));
    for (const int kind : kinds_of(program_, drop)) {
        demand(program_.of_kind(Op::places, kind), anything, live);
        if (drop.kind == none) demand(item(program_.kinds, kind).limit.value(), anything, live);
    }
}

void Liveness::demand(const Amount& amount, Range wanted, Ranges& live) const {
    if (wanted.empty()) return;
    if (amount.members) return each_variable(amount, [&](int member) { demand(variable(member), anything, live); });
    const auto range = [&](std::size_t part) { return range_of(amount.parts[part], overall_, program_); };
    const auto ask = [&](std::size_t part, long long low, long long high) {
        demand(amount.parts[part], range_from(low, high), live);
    };
    switch (amount.op) {
    case Op::variable: {
        const Range all = item(overall_, amount.value);
        if (program_.variable(amount.value).kind == Variable::Kind::start) wanted = all;
        Range& own = item(live, amount.value);
        own = hull(own, all.clamp(wanted));
        return;
    }
    case Op::add:
        for (const std::size_t part : {0UL, 1UL})
            ask(part, 0LL + wanted.low - range(1 - part).high, 0LL + wanted.high - range(1 - part).low);
        return;
    case Op::subtract:
        ask(0, 0LL + wanted.low + range(1).low, 0LL + wanted.high + range(1).high);
        return ask(1, 0LL + range(0).low - wanted.high, 0LL + range(0).high - wanted.low);
    case Op::equal:
    case Op::unequal:
    case Op::less:
    case Op::at_most:
    case Op::greater:
    case Op::at_least: {
        // Whether the left side tells being equal from being below, and from being above.
        const int below = amount.op == Op::greater || amount.op == Op::at_most ? 0 : 1;
        const int above = amount.op == Op::less || amount.op == Op::at_least ? 0 : 1;
        ask(0, range(1).low - below, range(1).high + above);
        return ask(1, range(0).low - above, range(0).high + below);
    }
    default:
        for (const Amount& part : amount.parts)
            demand(part,
                   amount.op == Op::invert || amount.op == Op::both || amount.op == Op::either ? truth_range : anything,
                   live);
    }
}

} // namespace tabook::rules
