// The divs that the PDF gives a look of their own: that part of `Flow`.
#include "formats/pdf/layout/blocks.hpp"

#include <algorithm>

namespace tabook {

void Flow::add_apart(std::span<const Node> blocks, const Column& column, double space) {
    each_block(blocks, column, [&](const Node& block) {
        after_paragraph_ = false;
        add_blocks({&block, 1}, column);
        skip(space);
    });
}

/// Beside a line that shows where it ends.
void Flow::add_conditional(const Node& node, const Column& column) {
    const Column own = narrowed(column, column.em(), 0);
    skip(column.leading / 2);
    const std::size_t first = size();
    add_apart(std::span(node.children).first(1), own);
    keep_from(first, node.children.size() > 1);
    after_paragraph_ = false;
    add_blocks(std::span(node.children).subspan(1), own);
    const double x = compositor_.right_to_left() ? column.x + column.width - 2 * hairline : column.x;
    for (Strip& line : std::span(strips_).subspan(first)) line.add_rule({x, 0, 2 * hairline, line.height});
    end_paragraph(column.leading / 2);
}

/// A riddle, or a foe's scores.
void Flow::add_between_rules(const Node& node, const Column& column, Alignment alignment) {
    const std::size_t first = size();
    keep_with_previous(); // the end of what leads up to it
    skip(column.leading / 4);
    add_rule(column, column.width, column.leading / 2);
    add_apart(node.children, column.scaled(0.92).aligned(alignment).for_looking_up());
    add_rule(column, column.width, column.leading / 2);
    keep_from(first);
    skip(column.leading / 4);
}

void Flow::add_proof(const Node& node, const Column& column) {
    const std::size_t first = size();
    add_apart(node.children, narrowed(column, 1.6 * column.em(), 0).scaled(0.85).aligned(Alignment::start));
    for (Strip& line : std::span(strips_).subspan(first))
        line.add_rule({column.x + 0.6 * column.em(), 0, 4 * hairline, line.height});
    end_paragraph(column.leading / 4);
}

/// A long one may go over a page, and is open where it does.
void Flow::add_box(const Node& node, const Column& column) {
    constexpr double line = 1.5 * hairline;
    const double air = column.leading / 2;
    Flow inner(compositor_);
    inner.add_blocks(node.children, narrowed(column, 0.9 * column.em(), 0.9 * column.em()));
    const Strips content = std::move(inner).finish();
    skip(0.75 * column.leading);
    const std::size_t first = size();
    for (const Strip& strip : content) {
        const bool top = &strip == content.data();
        const bool foot = &strip == &content.back();
        const double above = top ? air : strip.gap; // the sides must run through the gaps
        Strip framed{
            .height = above + strip.height + (foot ? air : 0), .baseline = above + strip.baseline, .keep = strip.keep};
        framed.overlay(strip, 0, above);
        for (const double x : {column.x, column.x + column.width - line}) framed.add_rule({x, 0, line, framed.height});
        if (top) framed.add_rule({column.x, 0, column.width, line});
        if (foot) framed.add_rule({column.x, framed.height - line, column.width, line});
        new_page_ = new_page_ || strip.new_page;
        add(std::move(framed));
    }
    if (stacked(content).height < column.height / 2) keep_from(first);
    skip(0.75 * column.leading);
}

/// A line that is too long goes on further in, so as not to look like the next.
void Flow::add_stanza(const Node& stanza, const Column& column) {
    const Column own = narrowed(column, 1.3 * column.em(), 0);
    const std::size_t first = size();
    for (auto start = stanza.children.begin(); start != stanza.children.end();) {
        const auto end =
            std::find_if(start, stanza.children.end(), [](const Node& node) { return node.is<LineBreak>(); });
        indent_ = own.width - column.width;
        add_text({start, end}, own, stanza.place);
        start = end + (end == stanza.children.end() ? 0 : 1);
    }
    if (size() - first <= 8) keep_from(first);
}

/// A verse, or a letter.
void Flow::add_set_off(const Node& node, const Column& column) {
    Column own = narrowed(column, 2 * column.em(), 2 * column.em())
                     .aligned(Alignment::start)
                     .tagged(compositor_, {"BlockQuote"});
    own.look.font.italic = node.as<Div>()->attributes.has_class("letter");
    skip(column.leading / 2);
    each_block(node.children, own, [&](const Node& block) {
        if (is_prose(block) && !own.look.font.italic)
            add_stanza(block, own);
        else
            add_apart({&block, 1}, own);
        skip(column.leading / 2);
    });
    after_paragraph_ = false;
}

void Flow::add(const Div& div, const Node& node, const Column& outer) {
    const Attributes& attributes = div.attributes;
    const std::string* language = find_value(attributes.pairs, "lang");
    const Column column =
        language != nullptr ? outer.tagged(compositor_, {.role = "Div", .language = *language}) : outer;
    if (attributes.has_class("riddle")) return add_between_rules(node, column, Alignment::start);
    if (attributes.has_class("adventure-sheet")) return add_sheet(node, column);
    if (attributes.has_class("proof")) return add_proof(node, column);
    if (attributes.has_class("entries"))
        return add_apart(node.children, column.aligned(Alignment::start).for_looking_up(), column.leading / 2);
    if (attributes.has_class("rule-condition") && !node.children.empty()) return add_conditional(node, column);
    if (attributes.has_class("sheet-notes"))
        return add_apart(node.children, column.scaled(0.85).aligned(Alignment::start).for_looking_up());
    if (attributes.has_class("box")) return add_box(node, column);
    if (attributes.has_class("stats")) return add_between_rules(node, column, Alignment::centre);
    if (attributes.has_class("verse") || attributes.has_class("letter")) return add_set_off(node, column);
    if (attributes.has_class("rule-fight") || attributes.has_class("the-end")) keep_with_previous();
    Column own = attributes.has_class("indent") ? narrowed(column, 1.6 * column.em(), 0) : column;
    if (attributes.has_class("center")) own.alignment = Alignment::centre;
    if (attributes.has_class("right")) own.alignment = Alignment::right;
    const auto set_off = [&] {
        if (own.alignment != column.alignment) skip(column.leading / 2);
        after_paragraph_ = after_paragraph_ && own.alignment == column.alignment && own.width == column.width;
    };
    set_off();
    add_blocks(node.children, own);
    set_off();
}

} // namespace tabook
