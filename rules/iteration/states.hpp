// States that are listed one by one. Those that differ only in what cannot matter are one.
#pragma once

#include "rules/diagrams/pool.hpp"
#include "rules/iteration/model.hpp"

namespace tabook::rules {

using StateId = std::uint32_t;

class States {
  public:
    /// Only these variables tell states apart. The others are as in `rest`.
    States(const Model& model, std::vector<int> variables, Values rest)
        : model_(model), variables_(std::move(variables)), rest_(std::move(rest)) {}

    /// Ids count up from 0.
    StateId add(const State& state) { return pool_.add(key_of(state)); }
    [[nodiscard]] std::optional<StateId> find(const State& state) const { return pool_.find(key_of(state)); }
    /// A state that has this id.
    [[nodiscard]] State operator[](StateId id) const;
    [[nodiscard]] std::size_t size() const { return pool_.size(); }
    [[nodiscard]] std::size_t bytes() const { return pool_.bytes(); }

  private:
    [[nodiscard]] std::vector<int> key_of(const State& state) const;

    const Model& model_;
    std::vector<int> variables_;
    Values rest_;
    Pool<int> pool_; // the section, the step, and the values that are live there
};

} // namespace tabook::rules
