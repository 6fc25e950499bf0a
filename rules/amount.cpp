#include "rules/amount.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace tabook::rules {
namespace {

int bounded(std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -largest_value, largest_value));
}

/// Counted from 1, and held to the edges.
template <class Item> const Item& entry(const std::vector<Item>& items, int position) {
    return items[static_cast<std::size_t>(std::clamp(position, 1, static_cast<int>(items.size())) - 1)];
}

int roll(int count, int sides, bool explodes, const Die& die) {
    count = std::clamp(count, 0, most_dice);
    int total = 0;
    for (int again = 0; again <= most_rerolls && count > 0; ++again) {
        int alike = count == 1 ? sides : 0; // the face that all must show
        for (int i = 0; i < count; ++i) {
            const int face = die(sides);
            total += face;
            alike = alike == face || (i == 0 && count > 1) ? face : -1;
        }
        if (!explodes || alike < 0) break;
    }
    return total;
}

int amount_of_kind(const Amount& amount, const Values& values) {
    std::int64_t sum = 0;
    std::optional<int> best;
    for (const Member& member : *amount.members) {
        const std::int64_t held = item(values, member.variable);
        if (held <= 0) continue;
        best = std::max(best.value_or(member.bonus), member.bonus);
        sum += amount.op == Op::places ? held * member.size : amount.op == Op::things ? held : member.bonus;
    }
    return amount.op == Op::best ? best.value_or(0) : bounded(sum);
}

} // namespace

Amount combine(Op op, Amount left, Amount right) {
    Amount amount{op};
    amount.parts.push_back(std::move(left));
    amount.parts.push_back(std::move(right));
    return amount;
}

Amount inverted(Amount amount) {
    Amount result{Op::invert};
    result.parts.push_back(std::move(amount));
    return result;
}

Amount all_of(Amount left, Amount right) {
    if (left == number(1)) return right;
    return right == number(1) ? left : combine(Op::both, std::move(left), std::move(right));
}

void each_part(const Amount& amount, const std::function<void(const Amount&)>& visit) {
    visit(amount);
    for (const Amount& part : amount.parts) each_part(part, visit);
}

void each_variable(const Amount& amount, const std::function<void(int)>& visit) {
    if (amount.op == Op::variable) visit(amount.value);
    if (amount.members)
        for (const Member& member : *amount.members) visit(member.variable);
    for (const Amount& part : amount.parts) each_variable(part, visit);
}

void each_named(const Amount& amount, const std::function<void(int)>& visit) {
    if (amount.op == Op::variable) visit(amount.value);
    for (const Amount& part : amount.parts) each_named(part, visit);
}

bool reads(const Amount& amount, int variable) {
    bool found = false;
    each_variable(amount, [&](int each) { found = found || each == variable; });
    return found;
}

bool has_dice(const Amount& amount) {
    return amount.op == Op::dice || amount.op == Op::exploding_dice || std::ranges::any_of(amount.parts, has_dice);
}

int apply(const Amount& amount, std::span<const int> parts, const std::vector<Table>& tables) {
    const std::int64_t a = parts.front();
    const std::int64_t b = parts.size() > 1 ? parts[1] : 0;
    switch (amount.op) {
    case Op::table: return entry(entry(item(tables, amount.value), parts.size() > 1 ? parts[0] : 1), parts.back());
    case Op::negate: return bounded(-a);
    case Op::invert: return a == 0;
    case Op::add: return bounded(a + b);
    case Op::subtract: return bounded(a - b);
    case Op::multiply: return bounded(a * b);
    case Op::divide: return b == 0 ? 0 : bounded(a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0));
    case Op::least: return bounded(std::min(a, b));
    case Op::most: return bounded(std::max(a, b));
    case Op::equal: return a == b;
    case Op::unequal: return a != b;
    case Op::less: return a < b;
    case Op::at_most: return a <= b;
    case Op::greater: return a > b;
    case Op::at_least: return a >= b;
    case Op::within: return a >= b && a <= parts[2];
    case Op::both: return a != 0 && b != 0;
    case Op::either: return a != 0 || b != 0;
    default: return 0;
    }
}

int evaluate(const Amount& amount, const Values& values, const std::vector<Table>& tables, const Die& die) {
    if (amount.op == Op::number) return amount.value;
    if (amount.op == Op::variable) return item(values, amount.value);
    if (amount.members) return amount_of_kind(amount, values);
    std::array<int, 3> parts{};
    for (std::size_t i = 0; i < amount.parts.size(); ++i) parts[i] = evaluate(amount.parts[i], values, tables, die);
    if (amount.op == Op::dice || amount.op == Op::exploding_dice)
        return roll(parts[0], amount.value, amount.op == Op::exploding_dice, die);
    return apply(amount, std::span(parts).first(amount.parts.size()), tables);
}

} // namespace tabook::rules
