#include "importers/typed/reading/line.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/reading/signs.hpp"

#include <algorithm>
#include <utility>

namespace tabook {

void TypedLine::close_hidden() {
    if (!trim(hidden_).empty()) runs_.push_back({losses_->hide(hidden_)});
    hidden_.clear();
}

void TypedLine::add_run(Node node, const TextLook& look) {
    if (is_blank(node) && !hidden_.empty() && look.link.empty())
        hidden_ += ' '; // the hidden words on both sides of a space share a comment
    else
        close_hidden();
    if (is_visible(node)) shows_anything_ = true;
    if (is_visible(node) || node.is<LineBreak>()) ends_in_break_ = node.is<LineBreak>();
    // Links are underlined whatever their author meant.
    runs_.push_back(
        {std::move(node), look.link.empty() ? look.emphasis : look.emphasis & ~bit_of(Style::underline), look.link});
}

void TypedLine::add_text(std::string_view text, const TextLook& look) {
    if (look.hidden) {
        hidden_ += text;
        return;
    }
    if (!is_sign_font(look.font)) return add_run(text_node(std::string(text)), look);
    for (const char32_t code : code_points(text)) {
        if (const char32_t sign = sign_in_font(look.font, code); sign != 0)
            add_run(text_node(utf8(sign)), look);
        else
            add(losses_->leave_out("a sign from the font " + quote(look.font)));
    }
}

void TypedLine::add_typed(std::string_view text, const TextLook& look) {
    const std::string tabbed = replace_all(text, "   ", "\t");
    for (const std::string_view piece : split(tabbed, '\t')) {
        if (piece.data() != tabbed.data()) add_gap(tab_mark, look);
        add_text(piece, look);
    }
}

void TypedLine::add_gap(std::string_view mark, const TextLook& look) {
    add_text(" ", {look.emphasis, look.link, "", look.hidden});
    if (!look.hidden) add_run({Anchor{std::string(mark)}}, look);
}

void TypedLine::add_break(const TextLook& look) {
    if (look.hidden) return add_text(" ", look);
    add_run({LineBreak{}}, {.link = look.link});
}

void TypedLine::add(Node node, const std::string& link) { add_run(std::move(node), {.link = link}); }

void TypedLine::add_empty_link(const std::string& link) {
    add(text_node(""), link);
    shows_anything_ = true;
}

Nodes TypedLine::take() {
    close_hidden();
    shows_anything_ = ends_in_break_ = false;
    return inlines_of(std::exchange(runs_, {}));
}

void TypedLine::flush(TypedBlocks& out) {
    if (Nodes inlines = take(); !inlines.empty()) out.push_back({{Paragraph{}, std::move(inlines)}});
    std::ranges::move(std::exchange(after, {}), std::back_inserter(out));
}

} // namespace tabook
