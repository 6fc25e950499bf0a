#include "filter/markdown/html_ends.hpp"

#include "filter/base/text.hpp"
#include "filter/markdown/line.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

bool is_lone_tag(const Line& line) {
    return among(line.tag(), "br img hr") && line.content.find('>') == line.content.size() - 1;
}

bool is_markdown(const Line& line) {
    return line.is_heading() || !line.fence().empty() || line.content == comment_marker ||
           is_page_break(line.content) || read_fence(line.content, true);
}

void end_block(cmark_node* block, const EditedText& text, Patches& edits) {
    const auto lines = split(literal(block), '\n');
    if (lines[0].find_first_of("!?") == lines[0].find('<') + 1 || !verbatim_tag(block).empty()) return;
    // How much deeper than the block the line is that ends it. The rest must lose that, or be code.
    std::optional<std::size_t> indent;
    bool in_code = false;
    for (std::size_t i = 1; i < lines.size() && !lines[i].empty(); ++i) {
        const Line line(lines[i]);
        const std::string_view whole = text.line(cmark_node_get_start_line(block) + static_cast<int>(i));
        const std::size_t inner = whole.size() - std::min(whole.size(), lines[i].size());
        const std::size_t spaces = std::min(whole.find_first_not_of(" \t", inner), whole.size()) - inner;
        const std::size_t offset = text.source_offset(text.offset_of(whole)) + inner;
        const Line above(lines[i - 1]);
        // Only the first end is certain, and the next reading finds the others. But a blank line above a heading does
        // no harm, and spares a book that has none a reading for each section.
        const bool ends = !indent ? is_markdown(line) || (is_lone_tag(above) && !line.content.starts_with('<'))
                                  : !in_code && line.is_heading() && line.start() == 0;
        if (!line.fence().empty()) in_code = !in_code;
        if (ends) edits.push_back({offset, 0, cat('\n', whole.substr(0, inner))});
        if (ends && !indent) indent = spaces - std::min(spaces, lines[0].find('<'));
        if (indent && std::min(spaces, *indent) > 0) edits.push_back({offset, std::min(spaces, *indent), ""});
    }
}

} // namespace

Patches html_ends(const Parse& parse) {
    Patches edits;
    parse.each_node(false, [&](cmark_node* block) {
        if (cmark_node_get_type(block) == CMARK_NODE_HTML_BLOCK) end_block(block, parse.text(), edits);
    });
    return edits;
}

} // namespace tabook::draft
