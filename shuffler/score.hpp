// How well a numbering prints: the spoilers on its spreads, and how far a reader must leaf.
#pragma once

#include "shuffler/deal.hpp"
#include "shuffler/paginate.hpp"
#include "shuffler/relations.hpp"

namespace tabook {

/// A measured book whose sections can be put in any order.
struct MeasuredBook {
    Frame frame{};
    std::vector<Galley> sections{}; // in source order
    /// What stands before the section of each rank, and after the last: matter, and the start of a part.
    std::vector<std::vector<Galley>> between{};
};

struct Spoiler {
    Relation relation{};
    int spread = 0;
};

struct Score {
    int pages = 0;
    std::vector<Spoiler> spoilers{}; // each pair once, in the order of the book
    double mean_leafing = 0;         // pages, over the pairs that a link joins
    int longest_leafing = 0;
    std::vector<Pages> sections{};

    /// Fewer spoilers first, then less leafing.
    [[nodiscard]] bool beats(const Score& other) const;
};

Score score(const MeasuredBook& book, const Relations& relations, const Numbers& numbers);
/// Quicker, as it eases no gap before a plate. The true score has no more spoilers.
Score uneased_score(const MeasuredBook& book, const Relations& relations, const Numbers& numbers);

} // namespace tabook
