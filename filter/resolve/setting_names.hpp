// Enters in the index the sections and files that settings name.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

void note_settings(Book& book, LinkTargets& targets, const Sources& sources);

} // namespace tabook::draft
