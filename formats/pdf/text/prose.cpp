#include "formats/pdf/text/prose.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

Look styled(Look look, Style style) {
    constexpr double script_size = 0.7;
    switch (style) {
    case Style::emphasis: look.font.italic = !look.font.italic; break;
    case Style::strong: look.font.bold = true; break;
    case Style::strike: look.strike = true; break;
    case Style::underline: look.underline = true; break;
    case Style::small_caps: look.font.small_caps = true; break;
    case Style::small: look.size = std::max(look.size * 0.85, 3.0); break;
    case Style::superscript:
    case Style::subscript:
        look.rise += look.size * (style == Style::superscript ? 0.33 : -0.14);
        look.size = std::max(look.size * script_size, 3.0);
    }
    return look;
}

class Gatherer {
  public:
    Gatherer(Prose& prose, Tags& tags) : prose_(prose), tags_(tags) {}

    void gather(const Nodes& nodes, const Look& look) {
        for (const Node& node : nodes) std::visit([&](const auto& kind) { add(kind, node, look); }, node.kind);
    }

  private:
    void add_text(std::string_view text, const Node& node, const Look& look) {
        for (const char c : text)
            if (!is_space(c))
                prose_.text += c;
            else if (!prose_.text.empty() && !is_space(prose_.text.back()))
                prose_.text += ' ';
        prose_.stretches.push_back({prose_.text.size(), look, &node});
    }

    void add(const Text& text, const Node& node, const Look& look) { add_text(text.text, node, look); }
    void add(const Numeral& numeral, const Node& node, Look look) {
        look.font.lining = true;
        add_text(numeral.text, node, look);
    }
    template <OneOf<Image, LineBreak> Kind> void add(const Kind& /*kind*/, const Node& node, Look look) {
        if (const std::string words = plain_text(node.children); node.is<Image>())
            look.tag =
                trim(words).empty() ? nullptr : tags_.add({.role = "Figure", .parent = look.tag, .description = words});
        prose_.text += node.is<Image>() ? "\uFFFC" : "\n";
        prose_.stretches.push_back({prose_.text.size(), look, &node});
    }
    void add(const Code& code, const Node& node, Look look) {
        constexpr double code_size = 0.85; // monospaced faces are large on the body
        look.font.role = FontRole::code;
        look.size *= code_size;
        add_text(code.text, node, look);
    }
    void add(const NoteMark& mark, const Node& node, Look look) {
        look.font.lining = true;
        add_text(cat(mark.number), node, styled(look, Style::superscript));
    }
    void add(const Anchor& anchor, const Node& /*node*/, const Look& /*look*/) {
        prose_.anchors.emplace_back(prose_.text.size(), anchor);
    }
    void add(const Styled& kind, const Node& node, const Look& look) {
        gather(node.children, styled(look, kind.style));
    }
    void add(const Link& link, const Node& node, Look look) {
        look.link = &link;
        look.tag = look.link_tag =
            tags_.add({.role = "Link", .parent = look.tag, .description = plain_text(node.children)});
        gather(node.children, look);
    }
    void add(const Element& element, const Node& node, Look look) {
        if (const std::string* language = find_value(element.attributes, "lang"))
            look.tag = tags_.add({.role = "Span", .parent = look.tag, .language = *language});
        gather(node.children, element.tag == "rt" ? styled(look, Style::superscript) : look);
    }
    /// Blocks hold paragraphs, not the other way round; notes have become marks; and the rest is for other editions.
    template <OneOf<Paragraph, Heading, Quote, List, Item, CodeBlock, SceneBreak, PageBreak, Table, Row, Cell, Div,
                    RiddleBlock, Note, Rule, Unsafe, Foreign>
                  Kind>
    static void add(const Kind& /*kind*/, const Node& node, const Look& /*look*/) {
        unexpected_node(node, "the PDF's paragraphs");
    }

    Prose& prose_;
    Tags& tags_;
};

} // namespace

Prose prose_of(const Nodes& inlines, const Look& look, Tags& tags) {
    Prose prose;
    Gatherer(prose, tags).gather(inlines, look);
    return prose;
}

} // namespace tabook
