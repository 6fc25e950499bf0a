// The search for numbers with no spoilers and little leafing. It is seeded and counts steps, so results repeat.
#pragma once

#include "shuffler/score.hpp"

#include <functional>
#include <span>

namespace tabook {

/// One book in each of its languages, whose sections have the same indices.
using MeasuredBooks = std::span<const MeasuredBook>;

/// The first language's score, with the spoilers of all.
Score score(MeasuredBooks books, const Relations& relations, const Numbers& numbers);

struct Search {
    MeasuredBooks books;
    const Relations& relations;
    const Deck& deck;
    int seed = 1;
    std::function<void(double done)> progress = [](double) {};
};

/// Whether each section must keep its number: it is pinned or tied, or opens the story or a part.
std::vector<bool> fixed_sections(const Deck& deck, const Numbers& numbers);

/// Deals the same numbers out anew among the sections of each part.
Numbers search_afresh(const Search& search, const Numbers& numbers);

/// Removes spoilers, and takes as few sections as it can from their number in `home`. One whose home is 0 is free.
Numbers search_gently(const Search& search, const Numbers& numbers, const Numbers& home);

} // namespace tabook
