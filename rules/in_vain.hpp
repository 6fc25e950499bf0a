// The part of a condition that closes an offer or a use which would give nothing. It is a `not` with the value 1, by
// which the checks and the site tell it from what an author has asked.
#pragma once

#include "rules/amount.hpp"

namespace tabook::rules {

inline Amount not_in_vain(Amount nothing_to_gain) { return {Op::invert, 1, {std::move(nothing_to_gain)}}; }
inline bool is_not_in_vain(const Amount& amount) { return amount.op == Op::invert && amount.value == 1; }

/// As `each_variable`, but only for what the author's rule asks.
inline void each_asked(const Amount& amount, const std::function<void(int)>& visit) {
    if (is_not_in_vain(amount)) return;
    if (amount.parts.empty()) each_variable(amount, visit);
    for (const Amount& part : amount.parts) each_asked(part, visit);
}

} // namespace tabook::rules
