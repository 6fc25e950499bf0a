// What the map says of a book's sections, ways and sheet.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// What may set a section apart: each role has a word and an outline, besides its colour.
struct Role {
    std::string_view word;
    bool holds;
    std::string_view dot; // its looks, for Graphviz
};
std::vector<Role> roles_of(const Book& book, std::size_t section, bool reachable);

/// The rule that governs a way, as it was written; empty if it has none.
std::string rule_of(const Section& from, const Choice& choice);

/// All the ways from one section to another, as one arrow shows them.
struct Ways {
    bool answer = true;  // only a riddle's answers lead there
    bool secret = true;  // only a secret way does
    std::string label{}; // their rules, unless one has none
};
Ways ways_between(const Section& from, std::size_t to);

/// The sections whose rules touch one score, item, codeword or talent.
struct Mentions {
    int variable = 0;
    std::string_view kind{};
    std::vector<std::size_t> gained{};
    std::vector<std::size_t> lost{};
    std::vector<std::size_t> asked{};
};
std::vector<Mentions> mentions_in(const Book& book);

} // namespace tabook
