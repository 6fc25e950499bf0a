// Enters in the index the sections and files that settings name.
#pragma once

#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

void note_settings(Book& book, LinkTargets& targets, const Sources& sources);

/// Where each value of a setting is written. A list may go on over several lines.
std::vector<Place> places_of(const std::vector<std::string>& values, Place first, const Sources& sources);

} // namespace tabook::draft
