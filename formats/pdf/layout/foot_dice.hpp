// The throws at the foot of the story's pages, for readers who have no dice.
#pragma once

#include "filter/settings/settings.hpp"
#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

using Throw = std::vector<int>;

/// One for each page, in no order. Each throw comes once before any comes again, and among those that are left over,
/// the sums and each die's faces are as near to their chances as can be.
std::vector<Throw> fair_throws(Dice dice, std::size_t pages);
/// In a row at one side of the column, as its alignment says.
Strip draw_throw(Compositor& compositor, const Throw& faces, int sides, const Column& column);

} // namespace tabook
