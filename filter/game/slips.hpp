// Rules that can be read, but are unlikely to be what their author meant.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/game.hpp"

namespace tabook::draft {

constexpr const char* make_them_agree = "readers on paper follow the words, and the site the rule; make them agree";

/// "2" or "two". Not "one", which is as often no number.
std::optional<long long> number_said(std::string_view word);

/// `text` is the author's own words for a rule that stands on no choice.
void check_for_slips(const WrittenRule& rule, std::string_view text, Diagnostics& diagnostics);

} // namespace tabook::draft
