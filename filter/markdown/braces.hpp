// Attributes after a heading, link or image, which cmark leaves in the text.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

/// Takes `{...}` from the start of the text that `nodes[index]` is. `source` is that text as the author wrote it.
std::optional<Attributes> take_attributes(Nodes& nodes, std::size_t index, std::string_view source);

/// Takes `{...}` from the end of a heading. `line` is the heading as the author wrote it.
void take_heading_attributes(Node& heading, std::string_view line, Diagnostics& diagnostics);

} // namespace tabook::draft
