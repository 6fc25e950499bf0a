#include "rules/iteration/states.hpp"

namespace tabook::rules {

std::vector<int> States::key_of(const State& state) const {
    std::vector<int> key;
    key.reserve(variables_.size() + 2);
    key.insert(key.end(), {state.section, state.step});
    const Ranges& live = model_.liveness.at(model_.point(state));
    for (const int variable : variables_)
        if (const Range range = item(live, variable); range.low < range.high)
            key.push_back(range.nearest(item(state.values, variable)));
    return key;
}

State States::operator[](StateId id) const {
    const std::span<const int> key = pool_[id];
    State state{rest_, key[0], key[1]};
    const Ranges& live = model_.liveness.at(model_.point(state));
    auto value = key.begin() + 2;
    for (const int variable : variables_)
        if (const Range range = item(live, variable); !range.empty())
            item(state.values, variable) = range.low < range.high ? *value++ : range.low;
    return state;
}

} // namespace tabook::rules
