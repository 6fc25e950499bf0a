// The nesting that every edition can rely on, whatever raw HTML has put where.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

bool is_tag(const Node& node, std::string_view tag);

/// Blocks alone: loose inlines become paragraphs, and an inline around blocks moves inside them.
Nodes as_blocks(Nodes nodes, bool tight);
/// Inlines alone: blocks are unwrapped, with line breaks between them.
Nodes as_inlines(Nodes nodes);

} // namespace tabook
