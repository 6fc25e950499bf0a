// Chances in a writer's words.
#pragma once

#include "rules/solver/cohort.hpp"

#include <string>

namespace tabook {

/// "55.8%". Only what is impossible is 0%, and only what is certain is 100%.
std::string percent(double chance);
/// To the digits that are shown, so that what is shown is still a bound.
double rounded_down(double chance);
double rounded_up(double chance);
/// Without the last digits, which are what iteration leaves over. A chance too small to show is still not 0.
double for_json(double chance);
/// "55.8%", "55.1% to 56.0%", or "at most 56.0%".
std::string words_for(rules::Bounds chance);
/// Of trial plays, which prove neither that something cannot happen nor that it must.
std::string rate(int part, int whole);

} // namespace tabook
