// What HTML elements mean in the tree, and the nesting that every edition can rely on.
#pragma once

#include "filter/tree.hpp"

namespace tabook {

struct HtmlTag {
    std::string name{};
    Pairs attributes{};
    Place place{};
};

bool is_known_tag(std::string_view name);

/// The nodes for an element. One that is not known gives just its children.
Nodes convert_element(const HtmlTag& tag, Nodes children);

/// The attributes that are harmless and valid on any element.
Pairs harmless_attributes(const Pairs& attributes);

/// Blocks alone: loose inlines become paragraphs, and an inline around blocks moves inside them.
Nodes as_blocks(Nodes nodes, bool tight);
/// Inlines alone: blocks are unwrapped, with line breaks between them.
Nodes as_inlines(Nodes nodes);

} // namespace tabook
