// The nesting that every edition can rely on, whatever raw HTML has put where.
#pragma once

#include "filter/draft/tree.hpp"

namespace tabook::draft {

bool is_tag(const Node& node, std::string_view tag);

/// Blocks alone: loose inlines become paragraphs, and an inline around blocks moves inside them.
Nodes as_blocks(Nodes nodes, bool tight);

} // namespace tabook::draft
