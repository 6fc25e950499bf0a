// The arithmetic of rules. templates/site/script/game/amount.js is its twin.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace tabook::rules {

/// Steps, sections and variables are counted in ints, so that there can be `none`.
constexpr int none = -1;
template <class List> decltype(auto) item(List& list, int index) { return list[static_cast<std::size_t>(index)]; }
template <class List> int count(const List& list) { return static_cast<int>(list.size()); }

/// No result leaves this range, so that none overflows, in C++ or in JavaScript.
constexpr int largest_value = 1'000'000'000;
constexpr int most_dice = 100;
constexpr int most_rerolls = 100;

/// `value` is a number's own, the index of a variable, a table or a kind, or the sides of dice, whose one part is their
/// count.
enum class Op {
    number,
    variable,
    dice,
    exploding_dice,
    table,
    places, // that the things of a kind fill
    things, // how many of them are held
    best,   // the greatest of their bonuses
    total,  // the sum of those
    negate,
    invert,
    add,
    subtract,
    multiply,
    divide,
    least,
    most,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    within,
    both,
    either,
};

/// An item or a score, as one of a kind.
struct Member {
    int variable = 0;
    int size = 1;
    int bonus = 0;
};

using Members = std::shared_ptr<const std::vector<Member>>;

struct Amount {
    Op op = Op::number;
    int value = 0;
    std::vector<Amount> parts{};
    Members members{}; // that an amount of a kind reads. A large kind is read in many places, so they share one list.

    bool operator==(const Amount&) const = default;
};

inline Amount number(int value) { return {Op::number, value}; }
inline Amount variable(int index) { return {Op::variable, index}; }
Amount combine(Op op, Amount left, Amount right);
Amount inverted(Amount amount);
/// 1 where it holds, and else 0.
inline Amount as_truth(Amount amount) { return inverted(inverted(std::move(amount))); }
/// `left and right`, without a side that is always true.
Amount all_of(Amount left, Amount right);

/// Calls `visit` on the amount and all its parts.
void each_part(const Amount& amount, const std::function<void(const Amount&)>& visit);
/// Also on the members of the kinds that it reads.
void each_variable(const Amount& amount, const std::function<void(int)>& visit);
bool reads(const Amount& amount, int variable);
/// Only on the variables that it names itself.
void each_named(const Amount& amount, const std::function<void(int)>& visit);
bool has_dice(const Amount& amount);

using Table = std::vector<std::vector<int>>;
using Values = std::vector<int>;
/// Gives one die's face.
using Die = std::function<int(int sides)>;

/// What an amount with parts, other than dice, makes of their values.
int apply(const Amount& amount, std::span<const int> parts, const std::vector<Table>& tables);
/// Parts are worked out from left to right, and all of them, so that the dice are rolled in one order.
int evaluate(const Amount& amount, const Values& values, const std::vector<Table>& tables, const Die& die = {});

} // namespace tabook::rules
