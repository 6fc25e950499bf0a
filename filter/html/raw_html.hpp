// Raw HTML, read by libxml2 into nodes of the tree, so that every edition can render it and the EPUB stays valid.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

struct HtmlContext {
    const Sources& sources;
    bool unsafe;
    Diagnostics& diagnostics;
};

/// Replaces all RawHtml in one passage's blocks. A tag left open ends with its paragraph, or with the passage.
void read_html_blocks(Nodes& blocks, const HtmlContext& context);
void read_html_inlines(Nodes& inlines, const HtmlContext& context);

} // namespace tabook::draft
