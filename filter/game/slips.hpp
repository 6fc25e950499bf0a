// Rules that can be read, but are unlikely to be what their author meant.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/game.hpp"

namespace tabook::draft {

/// `words` are the author's own for a rule that stands on no choice.
void check_for_slips(const WrittenRule& rule, std::string_view words, Diagnostics& diagnostics);

} // namespace tabook::draft
