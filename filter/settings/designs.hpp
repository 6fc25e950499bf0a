// What some settings imply for the others, where the author has not given those.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

void apply_implied(Settings& settings);

/// Whether the text is in Vollkorn, whose old-style 1 reads as an I unless its 17th stylistic set is on.
bool has_roman_one(const Settings& settings);

} // namespace tabook
