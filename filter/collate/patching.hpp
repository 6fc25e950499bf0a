// Turns a copy editor's corrections into an edit of the source.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/collate/corrections.hpp"

namespace tabook::collate {

/// Gives an obstacle to each correction that has no place in the source.
void find_obstacles(Regions& regions, const Copy& today, const Sources& sources);

/// Makes those that have no obstacle, and writes the others as comments. Each correction is given its place.
Edit edit_of(Regions& regions, const Copy& today, const Sources& sources);

} // namespace tabook::collate
