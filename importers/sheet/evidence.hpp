// What the text of a book with no sheet shows of the sheet that it was written for.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// Names are spelt as the text mostly has them.
struct Evidence {
    struct Counted {
        std::string one{};
        std::string many{}; // empty if the text has none of it
    };
    std::vector<std::string> foe_scores{}; // in the order of its stat blocks
    std::string luck{};
    Counted money{};
    Counted meals{};
    std::vector<std::string> scores{}; // whose points are gained or lost
    std::vector<std::string> tested{};
    std::vector<std::string> items{}; // that it asks for, or has written on the sheet
    std::vector<std::string> codewords{};
};

/// `foe_scores` is how many of them a stat block should have.
Evidence evidence_in(const Book& book, std::size_t foe_scores);

/// The amounts that the matter gives the scores to begin with, as in "Roll one die and add 6: this is your SKILL", by
/// their keys; and "true" for the things that a hero begins with.
std::map<std::string, std::string> starts_in(const Book& book);

} // namespace tabook
