// The ways through a story, over the links of all editions.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

struct Stats {
    struct Way {
        std::size_t ending = 0;
        std::size_t length = 0;              // in sections; 0 if no reader can reach it
        std::vector<std::size_t> sections{}; // left out where the book has very many long ones
    };

    std::vector<Way> shortest{};
    /// The one victory, or the ending that is pinned last or highest. Nothing if several endings win.
    std::optional<std::size_t> winning{};
    std::vector<std::size_t> unavoidable{}; // on every winning way, in the order in which they are passed
    std::size_t fewest_words = 0;
    std::size_t typical_words = 0; // the median of readings that choose at random
};

Stats story_stats(const Book& book);

} // namespace tabook
