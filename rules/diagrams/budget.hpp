// The work and the memory that one task may take. Work is counted in steps, not in time, so every run gives the same.
#pragma once

#include <atomic>
#include <cstddef>
#include <limits>

namespace tabook::rules {

struct OverBudget {};

struct Budget {
    long long work = std::numeric_limits<long long>::max();
    std::size_t memory = std::numeric_limits<std::size_t>::max();
    const std::atomic<bool>* stopped = nullptr;
    long long spent = 0;

    /// Throws OverBudget once it is used up.
    void spend(long long steps) {
        spent += steps;
        if (spent > work || (stopped != nullptr && stopped->load(std::memory_order_relaxed))) throw OverBudget{};
    }
};

} // namespace tabook::rules
