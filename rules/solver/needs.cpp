#include "rules/solver/needs.hpp"

#include "rules/analysis/reach.hpp"

#include <utility>

namespace tabook::rules {
namespace {

using Do = Step::Do;
constexpr Range truth{-1, 1};
constexpr int patience = 3; // times round a loop, before a range that still grows is taken to be all

} // namespace

Needs::Needs(const Program& program, const Flow& flow, const Ranges& first)
    : program_(program), flow_(flow), overall_(bounds_of(program)), nothing_(overall_.size()) {
    if (has_room(program, flow.points())) {
        overall_ = overall_ranges(program, flow, first);
        settle();
    }
    // A score's start that does not matter must not hold the score down.
    for (int variable = 0; variable < count(overall_); ++variable) {
        const Range range = item(overall_, variable);
        stand_ins_.push_back(program.variable(variable).kind == Variable::Kind::start ? range.high : range.nearest(0));
    }
}

void Needs::settle() {
    by_point_.assign(static_cast<std::size_t>(flow_.points()), nothing_);
    for (int pass = 0, changes = 1; changes > 0; ++pass) {
        changes = 0;
        for (auto section = flow_.order.rbegin(); section != flow_.order.rend(); ++section) {
            const Scene& scene = program_.scene(*section);
            const auto needs =
                std::span(by_point_).subspan(static_cast<std::size_t>(flow_.point(*section, 0)), scene.code.size());
            for (int again = 0;
                 scene.end == Scene::End::no && sweep(scene.code, needs, nothing_, std::max(pass, again) > patience);
                 ++again)
                ++changes;
        }
    }
}

bool Needs::may_raise(const Step& step) const {
    return step.amount.op != Op::subtract || step.amount.parts[0] != variable(step.variable) ||
           range_of(step.amount.parts[1], overall_, program_).low < 0;
}

bool Needs::sweep(const Code& code, std::span<Ranges> needs, const Ranges& at_end, bool widens) {
    bool changed = false;
    for (int at = count(code) - 1; at >= 0; --at)
        changed = absorb(item(needs, at), before(code, at, needs, at_end), widens ? &overall_ : nullptr) || changed;
    return changed;
}

Ranges Needs::on_entering(int section) const {
    Ranges needs = at(section, 0);
    for (std::size_t i = 0; i < needs.size(); ++i)
        if (program_.variables[i].is_passing()) needs[i] = {};
    return needs;
}

Ranges Needs::before(const Code& code, int at, std::span<const Ranges> needs, const Ranges& at_end) {
    const auto needs_at = [&](int step) -> const Ranges& { return step < count(code) ? item(needs, step) : at_end; };
    const Step& step = item(code, at);
    if (step.what == Do::leave) return on_entering(step.to);
    Ranges own = step.what == Do::jump || step.what == Do::stand ? nothing_ : needs_at(at + 1);
    if (!step.only_shows() && step.to != none) absorb(own, needs_at(step.to));
    if (step.what == Do::set) before_set(step, own);

    // A condition does not matter if all that it guards does not.
    bool matters = step.what == Do::ask || (step.what == Do::unless && step.to <= at);
    for (int inner = at + 1; step.what == Do::unless && inner < step.to && !matters; ++inner) {
        const Step& guarded = item(code, inner);
        matters = guarded.what != Do::set ? !guarded.only_shows() && (guarded.what != Do::unless || guarded.to <= inner)
                                          : !item(needs_at(inner + 1), guarded.variable).empty() ||
                                                program_.variable(guarded.variable).zero != none ||
                                                program_.variable(guarded.variable).kind == Variable::Kind::start;
    }
    if (matters) demand(step.amount, truth, own);

    for (const Option& option : step.options) {
        absorb(own, needs_at(option.to));
        demand(option.open, truth, own);
    }
    for (std::size_t i = 0; step.usable && i < program_.uses.size(); ++i) {
        const Use& use = program_.uses[i];
        std::vector<Ranges> inner(use.code.size(), nothing_);
        sweep(use.code, inner, needs_at(step.variable), false);
        absorb(own, inner.empty() ? needs_at(step.variable) : inner[0]);
        demand(use.open, truth, own);
    }
    return own;
}

void Needs::before_set(const Step& step, Ranges& needs) const {
    const bool is_start = program_.variable(step.variable).kind == Variable::Kind::start;
    const int score = is_start ? step.variable - 1 : step.variable;
    const Variable& own = program_.variable(score);
    if (own.zero != none) {
        absorb(needs, on_entering(own.zero));
        demand(variable(score), {0, 1}, needs);
    }
    Range wanted = std::exchange(item(needs, step.variable), {});
    if (own.zero != none) demand(variable(score), {0, 1}, needs);
    if (is_start && (!wanted.empty() || !item(needs, score).empty())) wanted = anything;
    if (own.capped && !is_start && !wanted.empty() && may_raise(step)) demand(variable(score + 1), anything, needs);
    demand(step.amount, wanted, needs);
}

void Needs::demand(const Amount& amount, Range wanted, Ranges& needs) const {
    if (wanted.empty()) return;
    const auto range = [&](std::size_t part) { return range_of(amount.parts[part], overall_, program_); };
    const auto ask = [&](std::size_t part, long long low, long long high) {
        demand(amount.parts[part], range_from(low, high), needs);
    };
    switch (amount.op) {
    case Op::variable: {
        const Range all = item(overall_, amount.value);
        if (program_.variable(amount.value).kind == Variable::Kind::start) wanted = all;
        Range& own = item(needs, amount.value);
        own = hull(own, {all.nearest(wanted.low), all.nearest(wanted.high)});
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
            demand(part, amount.op == Op::invert || amount.op == Op::both || amount.op == Op::either ? truth : anything,
                   needs);
    }
}

} // namespace tabook::rules
