// The forms of the solver's report.
#pragma once

#include "formats/odds/verdict.hpp"

namespace tabook {

std::string odds_text(const Verdict& verdict);
/// One page, which also plots the chance against the starting scores.
std::string odds_html(const Verdict& verdict);
/// docs/data.md describes the format.
std::string odds_json(const Verdict& verdict);

} // namespace tabook
