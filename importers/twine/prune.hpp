// After the survey: makes all that is not sure unknown, so that the rest can be written as rules.
#pragma once

#include "importers/twine/ledger.hpp"
#include "importers/twine/plot.hpp"

namespace tabook::twine {

/// Returns the variables that are left, with the values that the opening gives them.
Ledger keep_what_is_sure(Plot& plot);

} // namespace tabook::twine
