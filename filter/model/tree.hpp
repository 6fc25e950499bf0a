// The document tree: what every reader makes and every edition renders.
#pragma once

#include "filter/base/attributes.hpp"
#include "filter/base/source.hpp"
#include "filter/model/editions.hpp"
#include "filter/model/prose.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tabook {

/// Where a link leads. `index` counts the book's sections, matter or assets.
struct Target {
    enum class Kind { outside, section, matter, asset, appendix };
    Kind kind = Kind::outside;
    std::size_t index = 0;
    int anchor = 0; // an Anchor's number, or 0 for the top
};

// Inlines, beside Text.

struct Code {
    std::string text;
};
struct LineBreak {};
enum class Style { emphasis, strong, strike, underline, superscript, subscript, small_caps, small };
struct Styled {
    Style style;
};
struct Link {
    /// A choice leads to a section, with no label (`[cave]`) or with one. Any other link is ordinary.
    /// One of the form `number` is none in any edition: it only prints its section's number.
    enum class Form { ordinary, bare, labelled, number };
    std::string url{};
    std::string title{};
    Form form = Form::ordinary;
    Target target{};
    Editions leads_in{};                   // the others lack its target, and show only its label
    Pairs attributes{};                    // harmless ones, for HTML
    Place address{};                       // where its url, or the name in its brackets, is written
    std::optional<std::size_t> crossing{}; // if it leads into another book. `compose()` makes an ordinary link of it.

    [[nodiscard]] bool is_choice() const { return form == Form::bare || form == Form::labelled; }
    /// To a section of this book or of another.
    [[nodiscard]] bool leads_on() const { return is_choice() || crossing; }
};
/// Its children are the description.
struct Image {
    /// In its turn in the text; across the page's columns; or at one side, with the text flowing round it.
    enum class Placing { in_turn, across, left, right };
    std::string url{};
    std::string title{};
    Extent width{};
    Extent height{};
    std::size_t asset = 0;
    bool captioned = true; // alone in a paragraph, it shows its description beneath it
    Pairs attributes{};
    Place address{}; // where its url is written
    Placing placing = Placing::in_turn;
};
/// A footnote, in the place of its reference. Its children are blocks.
struct Note {};
/// A place that links can lead to. Only those that are linked get a number.
struct Anchor {
    std::string name{};
    int number = 0;
};
/// A section's number as it is printed. Typesetting reserves the widest number's room for it.
struct Numeral {
    std::string text;
    std::size_t digits = 0; // for a page's number, how many to reserve room for
};
/// The reference to a footnote, once the notes have been gathered under their chapter.
struct NoteMark {
    int number;
};

// Blocks.

struct Paragraph {
    bool tight = false; // bare text, as in a tight list's item or a cell
};
constexpr int deepest_heading = 6;
struct Heading {
    int level = 1;
    Attributes attributes{};
};
struct Quote {};
struct List {
    bool ordered = false;
    int start = 1;
};
struct Item {
    std::optional<bool> checked{};
};
struct CodeBlock {
    std::string info{};
    std::string text{};
};
struct SceneBreak {};
struct PageBreak {
    static constexpr int forced = 4;
    int strength = forced; // as in LaTeX: from 1, a wish, to 4
};
enum class Align { none, left, centre, right };
struct Table {
    std::vector<Align> columns;
    std::optional<bool> form{}; // whether it is for writing in; else that is guessed from its empty cells
    double row_height = 0;      // of a form, in points
    bool panel = false;         // a part of the adventure sheet, whose heads have the look of headings
};
struct Row {
    bool header = false;
};
/// Its children are blocks.
struct Cell {
    std::size_t columns = 1;
    std::size_t rows = 1;
    bool heading = false;
};
struct Div {
    Attributes attributes{};
};
/// Where one of its section's riddles stands.
struct RiddleBlock {
    std::size_t index = 0;
};

// Either.

/// Harmless HTML that has no node of its own.
struct Element {
    std::string tag{};
    Pairs attributes{};
    bool block = false;
};
/// HTML that goes to the site as it is, and to no other edition. Only --unsafe-html lets it in.
struct Unsafe {
    std::string html;
};

/// One of its section's game rules, round what it governs. `compose()` turns it into other nodes.
struct Rule {
    std::size_t index = 0;
    bool block = false;
};
/// A node of Pandoc's, which the filter hands back as it came. Each of its children is a Foreign node that only
/// holds one of its lists of blocks or inlines.
struct Foreign {
    std::size_t index;
    bool block;
};

/// A node of the kinds above. The reader works on a tree that has `More` kinds, and resolves those.
template <class... More> struct BasicNode {
    std::variant<Text, Code, LineBreak, Styled, Link, Image, Note, Anchor, Numeral, NoteMark, Paragraph, Heading, Quote,
                 List, Item, CodeBlock, SceneBreak, PageBreak, Table, Row, Cell, Div, RiddleBlock, Element, Unsafe,
                 Rule, Foreign, More...>
        kind;
    std::vector<BasicNode> children{};
    Place place{};
    Editions editions{}; // that show it, where they show its parent

    template <class Kind> [[nodiscard]] bool is() const { return std::holds_alternative<Kind>(kind); }
    template <class Kind> [[nodiscard]] Kind* as() { return std::get_if<Kind>(&kind); }
    template <class Kind> [[nodiscard]] const Kind* as() const { return std::get_if<Kind>(&kind); }
    template <class... Kinds> [[nodiscard]] bool is_one_of() const { return (is<Kinds>() || ...); }
};
using Node = BasicNode<>;
using Nodes = std::vector<Node>;

/// For a visitor that treats several kinds alike. None has a case for "any other", so that a new kind does not compile
/// until every edition handles it.
template <class Kind, class... Kinds>
concept OneOf = (std::is_same_v<Kind, Kinds> || ...);
/// For the kinds that an earlier stage has taken out of a visitor's way. It throws.
[[noreturn]] void unexpected_node(const Node& node, std::string_view where);

/// A list of one node, which is moved where braces would copy it.
Nodes only(Node node);
Node text_node(std::string text, Place place = {});
/// Inlines that are only this text.
Nodes only_text(std::string text, Place place = {});
Node styled_text(Style style, std::string text);
Node div_of(std::string class_name, Nodes blocks);

/// The text of inlines with its line ends.
std::string verbatim_text(const Nodes& nodes);
/// The words of inlines on one line, without markup or footnotes.
std::string plain_text(const Nodes& nodes);
/// Whether the node is a link to a section, or has one inside.
bool holds_choice(const Node& node);
/// Whether the `class` among the attributes of a link or an image has this word.
bool has_class(const Pairs& attributes, std::string_view name);
bool is_div(const Node& node, std::string_view class_name);
/// The attribute that asks for an image's placing, such as `wrap=left`. None for one in its turn.
Pairs placing_attribute(const Image& image);
/// The image of a paragraph that holds nothing else, or null.
const Node* figure_of(const Node& paragraph);

// The rest serves the reader's tree too.

/// Calls `visit` on each node, parents first.
template <class Tree, class Visit> void walk(Tree& nodes, Visit&& visit) {
    for (auto& node : nodes) {
        visit(node);
        walk(node.children, visit);
    }
}

/// Appends a node, joining it to a text that it follows.
template <class AnyNode> void push(std::vector<AnyNode>& nodes, std::type_identity_t<AnyNode> node) {
    const auto* text = std::get_if<Text>(&node.kind);
    if (text != nullptr && text->text.empty()) return;
    auto* last = nodes.empty() ? nullptr : std::get_if<Text>(&nodes.back().kind);
    if (text != nullptr && last != nullptr && nodes.back().editions == node.editions)
        last->append(*text);
    else
        nodes.push_back(std::move(node));
}

template <class AnyNode> void push_all(std::vector<AnyNode>& nodes, std::type_identity_t<std::vector<AnyNode>> more) {
    for (AnyNode& node : more) push(nodes, std::move(node));
}

template <class... More> bool is_block(const BasicNode<More...>& node) {
    if (const auto* element = std::get_if<Element>(&node.kind)) return element->block;
    if (const auto* rule = std::get_if<Rule>(&node.kind)) return rule->block;
    if (const auto* foreign = std::get_if<Foreign>(&node.kind)) return foreign->block;
    return node.template is_one_of<Paragraph, Heading, Quote, List, Item, CodeBlock, SceneBreak, PageBreak, Table, Row,
                                   Cell, Div, RiddleBlock>();
}

/// Whether the node is text of nothing but white space.
template <class... More> bool is_blank(const BasicNode<More...>& node) {
    const auto* text = std::get_if<Text>(&node.kind);
    return text != nullptr && text->text.find_first_not_of(" \t\n\r") == std::string::npos;
}

/// Inlines alone: blocks are unwrapped, with line breaks between them.
template <class AnyNode> std::vector<AnyNode> as_inlines(std::vector<AnyNode> nodes) {
    std::vector<AnyNode> inlines;
    for (AnyNode& node : nodes) {
        if (!std::holds_alternative<Note>(node.kind)) node.children = as_inlines(std::move(node.children));
        if (const auto* code = std::get_if<CodeBlock>(&node.kind)) node.kind = Code{std::string(code->text)};
        if (is_block(node) && !inlines.empty() && !node.children.empty()) inlines.push_back({LineBreak{}});
        if (is_block(node))
            push_all(inlines, std::move(node.children));
        else
            push(inlines, std::move(node));
    }
    return inlines;
}

} // namespace tabook
