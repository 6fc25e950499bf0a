// What some settings imply for the others, where the author has not given those.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

void apply_implied(Settings& settings);

} // namespace tabook
