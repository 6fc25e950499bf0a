// What can be wrong with a story as a whole: sections that no reader reaches, and places that none can leave.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// Checks each edition, and names the editions where a fault is not in all.
void check_story(const Book& book, Diagnostics& diagnostics);

/// Which sections a reader of this edition can reach, from the start or from a link in the matter.
std::vector<bool> reachable_sections(const Book& book, Editions editions = {});

std::size_t count_words(const Nodes& nodes);

struct Summary {
    std::string start{};
    std::size_t sections = 0;
    std::size_t words = 0;
    std::size_t links = 0;
    std::size_t riddles = 0;
    std::size_t endings = 0;
};

Summary summarise(const Book& book);

} // namespace tabook
