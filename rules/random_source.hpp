// Chance for trial plays, the same on every run and every machine.
#pragma once

#include "rules/machine.hpp"

#include <random>

namespace tabook::rules {

class RandomSource {
  public:
    std::size_t below(std::size_t bound) { return engine_() % bound; }
    /// From 0 to 1.
    double share() { return static_cast<double>(engine_()) / static_cast<double>(std::mt19937::max()); }
    Die die() {
        return [this](int sides) { return 1 + static_cast<int>(below(static_cast<std::size_t>(sides))); };
    }

  private:
    std::mt19937 engine_; // NOLINT(cert-msc32-c,cert-msc51-cpp): the same plays each time
};

} // namespace tabook::rules
