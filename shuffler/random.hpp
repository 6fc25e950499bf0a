// Random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace tabook {

class Random {
  public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    /// From 0 to `bound - 1`.
    std::size_t below(std::size_t bound) { return static_cast<std::size_t>((engine_() >> 32U) * bound >> 32U); }

    template <class T> void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    }

  private:
    std::mt19937_64 engine_;
};

} // namespace tabook
