// Turns a change that no throw or condition governs into a rule.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/prose/telling.hpp"

namespace tabook::prose {

/// Nothing unless it is sure whom it concerns.
std::optional<Edit> change_edit(const Telling& telling, std::size_t branch, const Change& change);

} // namespace tabook::prose
