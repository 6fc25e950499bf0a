// States, each packed into as few bits as can matter, and kept once.
#pragma once

#include "rules/machine.hpp"
#include "rules/solver/liveness.hpp"

#include <cstdint>
#include <deque>

namespace tabook::rules {

using StateId = std::uint32_t;
/// Every ending is one of these two.
constexpr StateId won = 0;
constexpr StateId lost = 1;

class States {
  public:
    States(const Flow& flow, const Liveness& liveness);

    /// The same for all states that differ only in what cannot matter. Ids count up from 2.
    StateId add(const State& state);
    /// `lost` if it has never been added.
    StateId find(const State& state);
    /// A state that has this id.
    State operator[](StateId id) const;

    [[nodiscard]] std::size_t size() const { return starts_.size(); }
    [[nodiscard]] std::size_t bytes() const { return 4 * (2 * words_.size() + starts_.size() + 3 * slots_.size()); }
    void clear();

  private:
    struct Field {
        int variable;
        Range range;
        int word; // of the key
        int shift;
        std::uint32_t mask;
    };
    struct Layout {
        int section = none;
        int step = 0;
        std::vector<Field> fields{};
        Values rest{}; // of all variables that are no field
        int words = 1;
    };
    struct Slot {
        std::uint32_t start = 0; // of its key; 0 for an empty one
        std::uint32_t hash = 0;
    };

    const Layout& layout_at(const State& state, int point);
    /// Packs the state into `key_`, and returns the slot that holds it or would.
    Slot& slot_for(const State& state);
    void grow();

    const Flow& flow_;
    const Liveness& liveness_;
    std::vector<Layout> layouts_;      // by point
    std::u32string key_;               // a string, as the library can hash one
    std::vector<std::uint32_t> words_; // for each state its id, then its key, which begins with its point
    std::deque<std::uint32_t> starts_;
    std::vector<Slot> slots_;
};

} // namespace tabook::rules
