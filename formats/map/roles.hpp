// What sets a section apart on the map: each role has a word and an outline, besides its colour.
#pragma once

#include "filter/model/book.hpp"

#include <span>

namespace tabook {

struct Role {
    std::string_view word;
    std::string_view dot; // its looks, for Graphviz
    bool (*holds)(const Book&, std::size_t section, bool reachable);
};

std::span<const Role> all_roles();

} // namespace tabook
