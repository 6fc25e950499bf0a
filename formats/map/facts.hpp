// What the map says of a book's sections, ways and sheet.
#pragma once

#include "formats/map/ranking.hpp"

namespace tabook {

/// What may set a section apart: each role has a word and an outline, besides its colour.
struct Role {
    std::string_view word;
    bool holds;
    std::string_view dot; // its looks, for Graphviz
};
std::vector<Role> roles_of(const Book& book, std::size_t section, bool reachable);

/// The book's links, and `steps` too: the best way may take one that no section offers, as when a `use` leads on.
Graph graph_with(const Book& book, const std::set<Edge>& steps);

/// The rule that governs a way, as it was written; empty if it has none.
std::string rule_of(const Section& from, const Choice& choice);

/// All the ways from one section to another, as one arrow shows them.
struct Ways {
    bool answer = true;  // only a riddle's answers lead there
    bool secret = true;  // only a secret way does
    std::string label{}; // their rules, unless one has none
};
Ways ways_between(const Section& from, std::size_t to);

/// Where something happens to a part of the sheet.
struct Whereabouts {
    std::vector<std::size_t> sections{};
    std::vector<std::string> elsewhere{}; // by the sheet's own rules: "by using potion"
};

/// The rules that touch one score, item, codeword or talent.
struct Mentions {
    int variable = 0;
    std::string_view kind{};
    Whereabouts gained{};
    Whereabouts lost{};
    Whereabouts asked{};
};
std::vector<Mentions> mentions_in(const Book& book);

} // namespace tabook
