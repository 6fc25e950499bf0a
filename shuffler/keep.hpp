// Numbers for a book that has been edited since they were locked, with as little change as can be.
#pragma once

#include "shuffler/deal.hpp"

namespace tabook {

/// `locked` has each section's number, or 0 for a new one, and no number twice. Pins and the start come first;
/// a new section takes a hole or the next number; the last section and later parts shift only when they must.
Numbers keep_numbers(const Deck& deck, Numbers locked);

/// Moves the fewest sections that leave no number unused. The numbers stay as they are where a pin or `wrap_at` asks
/// for holes.
Numbers without_holes(const Deck& deck, const Numbers& numbers);

} // namespace tabook
