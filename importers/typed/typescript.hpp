// A manuscript as its file has it, before anything is known of its sections.
#pragma once

#include "importers/imported.hpp"

namespace tabook {

/// The bullet or number that a word processor sets before a paragraph.
struct ListMark {
    int level = 0;
    int number = 0; // 0 for a bullet
};

struct TypedBlock {
    Node node;
    std::optional<ListMark> mark{};
};
using TypedBlocks = std::vector<TypedBlock>;

/// Its bookmarks are Anchors, and the links to them have "#" and their names.
struct Typescript {
    TypedBlocks blocks{};
    Imported about{};   // its settings and pictures
    Pairs properties{}; // a Word file's title, and its custom ones
};

/// With the marked paragraphs gathered into lists.
Nodes with_lists(TypedBlocks blocks);

} // namespace tabook
