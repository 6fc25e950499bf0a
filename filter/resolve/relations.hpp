// The attributes of a section's heading that name other sections.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

/// Reads `apart`, `from`, and a `number` that is relative.
void read_relations(Book& book, std::size_t section, LinkTargets& targets, Diagnostics& diagnostics);

} // namespace tabook::draft
