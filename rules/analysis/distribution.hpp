// The chance of each value of an amount with dice.
#pragma once

#include "rules/machine.hpp"

#include <map>
#include <utility>

namespace tabook::rules {

/// Values in rising order, each with its chance.
using Distribution = std::vector<std::pair<int, double>>;

/// Thrown where one step has more outcomes than can be listed.
struct TooMuch {};

/// The chance of all the outcomes that a distribution leaves out is less than this.
constexpr double most_omitted = 1e-14;
/// Whether its dice can fall in ways that are too rare to be listed.
bool has_rare_outcomes(const Amount& amount, const Values& values, const Program& program);

class Distributions {
  public:
    explicit Distributions(const Program& program) : program_(program) {}

    /// `amount` must stay where it is.
    const Distribution& of(const Amount& amount, const Values& values);
    /// Makes room, if much is remembered. What `of` has returned is then gone.
    void tidy();
    /// The steps of work since the last call.
    long long take_work() { return std::exchange(work_, 0); }

  private:
    Distribution work_out(const Amount& amount, const Values& values);
    const Distribution& of_dice(int count, int sides, bool explodes);

    const Program& program_;
    std::map<std::pair<const Amount*, Values>, Distribution> known_; // by the values that it reads
    std::map<std::tuple<int, int, bool>, Distribution> dice_;
    std::size_t size_ = 0;
    long long work_ = 0;
};

} // namespace tabook::rules
