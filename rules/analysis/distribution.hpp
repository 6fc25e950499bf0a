// The chance of each value of an amount with dice.
#pragma once

#include "rules/machine.hpp"

#include <map>

namespace tabook::rules {

/// Values in rising order, each with its chance.
using Distribution = std::vector<std::pair<int, double>>;

/// Thrown where one step has more outcomes than can be listed.
struct TooMuch {};

class Distributions {
  public:
    explicit Distributions(const Program& program) : program_(program) {}

    /// `amount` must be part of the program. Of exploding dice, only a share below 1e-15 is left out.
    const Distribution& of(const Amount& amount, const Values& values);
    /// Makes room, if much is remembered. What `of` has returned is then gone.
    void tidy();

  private:
    Distribution work_out(const Amount& amount, const Values& values);
    const Distribution& of_dice(int count, int sides, bool explodes);

    const Program& program_;
    std::map<std::pair<const Amount*, Values>, Distribution> known_; // by the values that it reads
    std::map<std::tuple<int, int, bool>, Distribution> dice_;
    std::size_t size_ = 0;
};

} // namespace tabook::rules
