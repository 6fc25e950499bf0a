// Follows ranges through a program. It finds all that a reader can do, and more: so what it does not find, nobody can.
#pragma once

#include "rules/analysis/flow.hpp"
#include "rules/analysis/range.hpp"

namespace tabook::rules {

/// Told of a step that may be come to, with what may be held there. It may be told again, of more.
using Watcher = std::function<void(int section, int step, const Ranges&)>;

/// Whether there is room to keep a range for each variable in so many places.
bool has_room(const Program& program, int places);
/// `first` are the hero's. Returns the ranges of all values that there can ever be.
Ranges follow_ranges(const Program& program, const Flow& flow, const Ranges& first, const Watcher& watcher = {});

} // namespace tabook::rules
