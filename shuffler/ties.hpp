// Numbers that are tied to others, as by `number=hall+20`.
#pragma once

#include "shuffler/deal.hpp"

#include <functional>

namespace tabook {

/// Has `number` number the deck, then moves each group of tied sections to the nearest place that has room for it, and
/// has the rest numbered round them. Where that cannot be, some ties are left broken.
Numbers with_ties(const Deck& deck, const std::function<Numbers(const Deck&)>& number);
/// The sections whose tie does not hold.
std::vector<std::size_t> broken_ties(const Deck& deck, const Numbers& numbers);
/// Whether each section must keep its number: it is pinned, or opens the story or a part.
std::vector<bool> anchored_sections(const Deck& deck, const Numbers& numbers);

} // namespace tabook
