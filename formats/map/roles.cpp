#include "formats/map/roles.hpp"

#include "filter/model/graph.hpp"

#include <array>

namespace tabook {
namespace {

bool has_no_way_on(const Book& book, std::size_t i) { return book.sections[i].choices.empty(); }

constexpr std::array roles{
    Role{"riddle", R"(shape=hexagon fillcolor="#ffe9a8")",
         [](const Book& book, std::size_t i, bool) { return !book.sections[i].riddles.empty(); }},
    Role{"ending", R"(peripheries=2 fillcolor="#cfe3f5")",
         [](const Book& book, std::size_t i, bool) { return is_ending(book, book.sections[i]); }},
    Role{"dead end", R"(shape=octagon fillcolor="#f6c6bd")",
         [](const Book& book, std::size_t i, bool) {
             return has_no_way_on(book, i) && !is_ending(book, book.sections[i]);
         }},
    Role{"start", R"(shape=invhouse penwidth=2.5 fillcolor="#cfeac3")",
         [](const Book& book, std::size_t i, bool) { return i == book.start; }},
    Role{"unreachable", R"(style="dashed,filled" fillcolor="#e6e6e6")",
         [](const Book&, std::size_t, bool reachable) { return !reachable; }},
};

} // namespace

std::span<const Role> all_roles() { return roles; }

} // namespace tabook
