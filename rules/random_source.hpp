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

/// Adds as many as the hero may still choose.
inline Values with_random_talents(const Program& program, Values hero, RandomSource& random) {
    std::vector<int> open = program.variables_of(Variable::Kind::talent);
    const auto held = std::erase_if(open, [&](int talent) { return item(hero, talent) != 0; });
    for (auto chosen = static_cast<int>(held); chosen < program.talents_chosen; ++chosen) {
        std::swap(open[random.below(open.size())], open.back());
        item(hero, open.back()) = 1;
        open.pop_back();
    }
    return hero;
}

} // namespace tabook::rules
