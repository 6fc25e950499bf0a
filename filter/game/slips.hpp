// Rules that can be read, but are unlikely to be what their author meant.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/game.hpp"

namespace tabook::draft {

/// `text` is the author's own words for a rule that stands on no choice.
void check_for_slips(const WrittenRule& rule, std::string_view text, Diagnostics& diagnostics);

} // namespace tabook::draft
