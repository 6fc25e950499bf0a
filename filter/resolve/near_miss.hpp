// Text that was surely meant as markup: it would be published as it stands, answers and all.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

/// Looks at one block whose brackets have been read, and not at the blocks inside it.
void check_near_misses(const Node& block, const LinkTargets& targets, Diagnostics& diagnostics);

} // namespace tabook::draft
