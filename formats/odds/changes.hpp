// How the odds have moved since an old edition.
#pragma once

#include "formats/odds/topics.hpp"

namespace tabook {

/// Empty if there is no old edition to compare with.
Topic changes(const Verdict& verdict);

} // namespace tabook
