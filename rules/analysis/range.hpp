// What an amount can come to, when all that is known of each variable is its least and its most.
#pragma once

#include "rules/machine.hpp"

#include <algorithm>

namespace tabook::rules {

struct Range {
    int low = 1;
    int high = 0; // as it is made, it is empty

    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] bool holds(int value) const { return low <= value && value <= high; }
    [[nodiscard]] int nearest(int value) const { return std::max(low, std::min(value, high)); }
    /// The other range, with each end moved to the nearest value of this one.
    [[nodiscard]] Range clamp(Range other) const { return {nearest(other.low), nearest(other.high)}; }
    bool operator==(const Range&) const = default;
};
using Ranges = std::vector<Range>;

constexpr Range anything{-largest_value, largest_value};
constexpr Range exactly(int value) { return {value, value}; }
/// Held within what any result is.
Range range_from(long long low, long long high);
/// The least range that holds both.
inline Range hull(Range a, Range b) {
    return a.empty() ? b : b.empty() ? a : Range{std::min(a.low, b.low), std::max(a.high, b.high)};
}
/// Makes `into` hold `more` too. Where it has to grow, it grows to `limits` at once if those are given, so that a loop
/// soon settles. Returns whether it has changed.
bool absorb(Ranges& into, const Ranges& more, const Ranges* limits = nullptr);
/// As the sheet declares them.
Ranges bounds_of(const Program& program);

Range range_of(const Amount& amount, const Ranges& ranges, const Program& program);
/// Narrows the ranges to where a condition holds, or does not. Returns false if that cannot be.
bool assume(const Amount& condition, bool holds, Ranges& ranges, const Program& program);
/// As `assign`, for ranges. It sends no one anywhere.
void assign_range(const Program& program, Ranges& ranges, int variable, Range value);
/// Of no thing can more be held than fits into its kind.
void confine_to_limits(const Program& program, Ranges& ranges);
/// Lowers whatever may be dropped.
void drop_range(const Program& program, Ranges& ranges, const Drop& drop);
/// The scores that lead somewhere when they run out, and that a drop may take from.
std::vector<int> fatal_drops(const Program& program, const Drop& drop);
/// Of any hero who sets out, new or from another book.
Ranges hero_ranges(const Program& program);

} // namespace tabook::rules
