// Markdown to the reader's tree. cmark alone decides what is a block: where its reading is not the one that an author
// means, the text is edited and read again.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"
#include "filter/model/quotes.hpp"

namespace tabook::draft {

struct Markdown {
    std::vector<Nodes> files{}; // their blocks, with brackets and divs paired and HTML still raw
    std::vector<Place> comments{};
};

Markdown read_markdown(const Sources& sources, const std::vector<Place>& bodies, const Quotes& quotes, bool with_rules,
                       Diagnostics& diagnostics);
/// One line that stands at `place`, such as a hint, as inlines. HTML in it is text.
Nodes read_line(std::string_view line, Place place, const Quotes& quotes, Diagnostics& diagnostics);

} // namespace tabook::draft
