// What a reader can gain to no purpose.
#pragma once

#include "rules/analysis/flow.hpp"

namespace tabook::rules {

/// The items and codewords that nothing reads once they are gained.
std::vector<int> idle_things(const Program& program, const Flow& flow);

} // namespace tabook::rules
