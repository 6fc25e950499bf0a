#include "rules/analysis/range.hpp"

#include <array>
#include <utility>

namespace tabook::rules {
namespace {

Range truth(bool can_fail, bool can_hold) { return {can_fail ? 0 : 1, can_hold ? 1 : 0}; }
Range truth_of(Range range) { return truth(range.holds(0), range != exactly(0)); }

Range at_most(Range a, Range b) { return truth(a.high > b.low, a.low <= b.high); }
Range negated(Range truth) { return {1 - truth.high, 1 - truth.low}; }
Range both(Range a, Range b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }

Range table_range(const Table& table) {
    Range range;
    for (const std::vector<int>& row : table)
        for (const int cell : row) range = hull(range, exactly(cell));
    return range;
}

Range range_of_kind(const Amount& amount, const Ranges& ranges) {
    long long low = 0;
    long long high = 0;
    Range bonuses = exactly(0);
    for (const Member& member : *amount.members) {
        const Range held{std::max(item(ranges, member.variable).low, 0), item(ranges, member.variable).high};
        if (held.high <= 0) continue;
        bonuses = hull(bonuses, exactly(member.bonus));
        const long long each = amount.op == Op::places ? member.size : amount.op == Op::things ? 1 : member.bonus;
        low += std::min(each * held.low, each * held.high);
        high += std::max(each * held.low, each * held.high);
    }
    return amount.op == Op::best ? bonuses : range_from(low, high);
}

/// For what is least and most at the ends of its parts' ranges.
Range by_corners(const Amount& amount, Range a, Range b) {
    Range range;
    for (const int first : {a.low, a.high})
        for (const int second : {b.low, b.high})
            range = hull(range, exactly(apply(amount, std::array{first, second}, {})));
    return range;
}

/// Narrows a variable to within `wanted`. Other amounts stay as they are.
bool confine(const Amount& amount, Range wanted, Ranges& ranges) {
    if (amount.op != Op::variable) return true;
    Range& range = item(ranges, amount.value);
    range = {std::max(range.low, wanted.low), std::min(range.high, wanted.high)};
    return !range.empty();
}

bool exclude(const Amount& amount, Range unwanted, Ranges& ranges) {
    if (amount.op != Op::variable) return true;
    const Range range = item(ranges, amount.value);
    return confine(amount,
                   {unwanted.holds(range.low) ? unwanted.high + 1 : range.low,
                    unwanted.holds(range.high) ? unwanted.low - 1 : range.high},
                   ranges);
}

/// That `a` is at least `gap` below `b`.
bool order(const Amount& a, const Amount& b, int gap, Ranges& ranges, const Program& program) {
    return confine(a, {anything.low, range_of(b, ranges, program).high - gap}, ranges) &&
           confine(b, {range_of(a, ranges, program).low + gap, anything.high}, ranges);
}

} // namespace

Range range_from(long long low, long long high) {
    const auto held = [](long long value) {
        return static_cast<int>(std::clamp<long long>(value, anything.low, anything.high));
    };
    return {held(low), held(high)};
}

bool absorb(Ranges& into, const Ranges& more, const Ranges* limits) {
    if (into.empty()) {
        into = more;
        return !more.empty();
    }
    bool changed = false;
    for (std::size_t i = 0; i < into.size(); ++i) {
        if (more[i] == into[i]) continue; // as nearly all are
        Range grown = hull(into[i], more[i]);
        if (grown == into[i]) continue;
        if (limits != nullptr && !into[i].empty() && grown.low < into[i].low) grown.low = (*limits)[i].low;
        if (limits != nullptr && !into[i].empty() && grown.high > into[i].high)
            grown.high = grown.high <= (*limits)[i].high ? (*limits)[i].high : anything.high;
        into[i] = grown;
        changed = true;
    }
    return changed;
}

Ranges bounds_of(const Program& program) {
    Ranges bounds;
    for (const Variable& variable : program.variables) bounds.push_back({variable.min, variable.max});
    return bounds;
}

Range range_of(const Amount& amount, const Ranges& ranges, const Program& program) {
    if (amount.op == Op::number) return exactly(amount.value);
    if (amount.op == Op::variable) return item(ranges, amount.value);
    if (amount.members) return range_of_kind(amount, ranges);
    if (amount.op == Op::table) return table_range(item(program.tables, amount.value));
    const Range a = range_of(amount.parts[0], ranges, program);
    const Range b = amount.parts.size() > 1 ? range_of(amount.parts[1], ranges, program) : exactly(0);
    switch (amount.op) {
    case Op::dice:
    case Op::exploding_dice:
        return range_from(std::clamp(a.low, 0, most_dice), 1LL * std::clamp(a.high, 0, most_dice) * amount.value *
                                                               (amount.op == Op::dice ? 1 : most_rerolls + 1));
    case Op::invert: return negated(truth_of(a));
    case Op::equal: return both(at_most(a, b), at_most(b, a));
    case Op::unequal: return negated(both(at_most(a, b), at_most(b, a)));
    case Op::less: return negated(at_most(b, a));
    case Op::at_most: return at_most(a, b);
    case Op::greater: return negated(at_most(a, b));
    case Op::at_least: return at_most(b, a);
    case Op::within: return both(at_most(b, a), at_most(a, range_of(amount.parts[2], ranges, program)));
    case Op::both: return both(truth_of(a), truth_of(b));
    case Op::either: return negated(both(negated(truth_of(a)), negated(truth_of(b))));
    case Op::divide: return b.holds(0) ? hull(a, {-a.high, -a.low}) : by_corners(amount, a, b);
    default: return by_corners(amount, a, b);
    }
}

bool assume(const Amount& condition, bool holds, Ranges& ranges, const Program& program) {
    const auto can_be = [&](const Amount& amount) {
        return truth_of(range_of(amount, ranges, program)).holds(holds ? 1 : 0);
    };
    if (!can_be(condition)) return false;
    const std::vector<Amount>& parts = condition.parts;
    switch (condition.op) {
    case Op::variable: return holds ? exclude(condition, exactly(0), ranges) : confine(condition, exactly(0), ranges);
    case Op::invert: return assume(parts[0], !holds, ranges, program);
    case Op::both:
    case Op::either:
        if (holds == (condition.op == Op::both))
            return assume(parts[0], holds, ranges, program) && assume(parts[1], holds, ranges, program);
        return (can_be(parts[0]) && can_be(parts[1])) ||
               assume(parts[can_be(parts[0]) ? 0 : 1], holds, ranges, program);
    case Op::equal:
    case Op::unequal: {
        const Range other = range_of(parts[1], ranges, program);
        if (holds == (condition.op == Op::equal)) return confine(parts[0], other, ranges);
        return other.low != other.high || exclude(parts[0], other, ranges);
    }
    case Op::less: return order(parts[holds ? 0 : 1], parts[holds ? 1 : 0], holds ? 1 : 0, ranges, program);
    case Op::at_most: return order(parts[holds ? 0 : 1], parts[holds ? 1 : 0], holds ? 0 : 1, ranges, program);
    case Op::greater: return order(parts[holds ? 1 : 0], parts[holds ? 0 : 1], holds ? 1 : 0, ranges, program);
    case Op::at_least: return order(parts[holds ? 1 : 0], parts[holds ? 0 : 1], holds ? 0 : 1, ranges, program);
    default: return true;
    }
}

void assign_range(const Program& program, Ranges& ranges, int variable, Range value) {
    const Variable& own = program.variable(variable);
    const Range top = own.capped ? item(ranges, start_of(variable)) : exactly(own.max);
    item(ranges, variable) = {std::max(own.min, std::min(value.low, top.low)),
                              std::max(own.min, std::min(value.high, top.high))};
    if (own.kind == Variable::Kind::start)
        assign_range(program, ranges, score_of(variable), item(ranges, score_of(variable)));
}

void confine_to_limits(const Program& program, Ranges& ranges) {
    for (const ItemKind& kind : program.kinds) {
        if (!kind.limit) continue;
        const int room = std::max(range_of(*kind.limit, ranges, program).high, 0);
        for (const Member& member : *kind.members)
            if (Range& range = item(ranges, member.variable); member.size > 0)
                range.high = range.nearest(room / member.size);
    }
}

void drop_range(const Program& program, Ranges& ranges, const Drop& drop) {
    for (bool lowered = true; std::exchange(lowered, false);) // what is dropped may lower another kind's limit
        for (const int index : kinds_of(program, drop)) {
            const ItemKind& kind = item(program.kinds, index);
            if (drop.kind == none && range_of(program.of_kind(Op::places, index), ranges, program).high <=
                                         range_of(kind.limit.value(), ranges, program).low)
                continue;
            for (const Member& member : *kind.members)
                if (Range& range = item(ranges, member.variable); range.low > 0) {
                    range.low = 0;
                    lowered = true;
                }
        }
    if (drop.kind == none) confine_to_limits(program, ranges);
}

std::vector<int> fatal_drops(const Program& program, const Drop& drop) {
    std::vector<int> scores;
    for (const int kind : kinds_of(program, drop))
        for (const Member& member : *item(program.kinds, kind).members)
            if (program.variable(member.variable).zero != none) scores.push_back(member.variable);
    return scores;
}

Ranges hero_ranges(const Program& program) {
    Ranges ranges(program.variables.size(), exactly(0));
    const auto begin = [&](int variable, Range value) {
        if (program.variable(variable).kind == Variable::Kind::score)
            assign_range(program, ranges, start_of(variable), value);
        assign_range(program, ranges, variable, value);
    };
    for (const int carried : program.carried) begin(carried, anything);
    for (const Beginning& each : program.beginnings)
        if (std::ranges::count(program.carried, each.variable) == 0)
            begin(each.variable, range_of(each.amount, ranges, program));
    for (const int score : program.points.among)
        begin(score, range_from(item(ranges, score).low, item(ranges, score).high + program.points.share));
    for (const TalentGroup& group : program.talent_groups)
        if (group.choose > 0)
            for (const int talent : group.talents) item(ranges, talent) = {0, 1};
    for (const int owed : program.variables_of(Variable::Kind::owed)) item(ranges, owed) = {0, 1};
    if (!program.entries.empty() && !program.carried.empty()) // they may have been in this book before
        for (const int seen : program.variables_of(Variable::Kind::seen)) item(ranges, seen) = {0, 1};
    return ranges;
}

} // namespace tabook::rules
