// The rules that one section tells in words alone.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/prose/telling.hpp"

namespace tabook::prose {

struct Finding {
    /// `unmet` is a condition on something that no rule gives yet.
    enum class Kind { fight, term, test, roll, change, repeat, condition, price, unmet, ending, noting };
    Kind kind = Kind::change;
    Place place{};
    std::optional<Fix> fix{};
};

std::vector<Finding> findings_in(const Telling& telling);

} // namespace tabook::prose
