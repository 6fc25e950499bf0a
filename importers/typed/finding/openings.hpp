// Which of a manuscript's numbers begin its sections, and which are scores, pages or the items of lists.
#pragma once

#include "importers/typed/reading/typescript.hpp"

namespace tabook {

struct Opening {
    std::size_t block = 0;
    int number = 0;         // 0 for a section that has only a name
    std::size_t length = 0; // of the number and its marks, in the block's flat text
    bool alone = false;     // on its line, or in a heading
    bool counted = false;   // by a word processor
};

struct Openings {
    std::vector<Opening> all{};             // in the manuscript's order; a number may come twice
    std::vector<std::string> disagreeing{}; // the lines whose typed number is not the one that they are marked with
    std::vector<std::string> passed_over{}; // the lines before the first that look like them
};

Openings find_openings(const TypedBlocks& blocks);

/// In lower case. A number after it is a page's, and opens no section.
bool is_word_for_page(std::string_view word);

} // namespace tabook
