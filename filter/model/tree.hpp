// The document tree: what every reader makes and every edition renders.
#pragma once

#include "filter/base/attributes.hpp"
#include "filter/base/source.hpp"
#include "filter/model/editions.hpp"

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

// Inlines.

struct Text {
    std::string text; // "\n" is a soft break
};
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
    enum class Form { ordinary, bare, labelled };
    std::string url{};
    std::string title{};
    Form form = Form::ordinary;
    Target target{};
};
/// Its children are the description.
struct Image {
    std::string url{};
    std::string title{};
    Extent width{};
    Extent height{};
    std::size_t asset = 0;
    bool captioned = true; // alone in a paragraph, it shows its description beneath it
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
struct Rule {};
struct PageBreak {
    static constexpr int forced = 4;
    int strength = forced; // as in LaTeX: from 1, a wish, to 4
};
enum class Align { none, left, centre, right };
struct Table {
    std::vector<Align> columns;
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
    Editions editions{};
};
/// Where its section's riddle stands.
struct RiddleBlock {};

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

/// A node of Pandoc's, which the filter hands back as it came. Each of its children is a Foreign node that only
/// holds one of its lists of blocks or inlines.
struct Foreign {
    std::size_t index;
    bool block;
};

// What the reader resolves before anyone else sees the tree.

struct RawHtml {
    std::string text;
};
/// One unescaped square bracket.
struct Bracket {
    bool opens;
};
/// A pair of them, with what they enclose.
struct Brackets {};
/// A `:::` line. One without attributes closes a div.
struct Fence {
    std::optional<Attributes> attributes;
};

struct Node;
using Nodes = std::vector<Node>;

struct Node {
    std::variant<Text, Code, LineBreak, Styled, Link, Image, Note, Anchor, Numeral, NoteMark, Paragraph, Heading, Quote,
                 List, Item, CodeBlock, Rule, PageBreak, Table, Row, Cell, Div, RiddleBlock, Element, Unsafe, Foreign,
                 RawHtml, Bracket, Brackets, Fence>
        kind;
    Nodes children{};
    Place place{};

    template <class Kind> [[nodiscard]] bool is() const { return std::holds_alternative<Kind>(kind); }
    template <class Kind> [[nodiscard]] Kind* as() { return std::get_if<Kind>(&kind); }
    template <class Kind> [[nodiscard]] const Kind* as() const { return std::get_if<Kind>(&kind); }
};

/// Calls `visit` on each node, parents first.
template <class Tree, class Visit> void walk(Tree& nodes, Visit&& visit) {
    for (auto& node : nodes) {
        visit(node);
        walk(node.children, visit);
    }
}

/// A list of one node, which is moved where braces would copy it.
Nodes only(Node node);
Node text_node(std::string text, Place place = {});
/// Appends a node, joining it to a text that it follows.
void push(Nodes& nodes, Node node);
void push_all(Nodes& nodes, Nodes more);

bool is_block(const Node& node);
/// Whether the node is text of nothing but white space.
bool is_blank(const Node& node);
/// Strips the white space from both ends of inlines.
void trim_ends(Nodes& nodes);
/// The text of inlines with its line ends.
std::string verbatim_text(const Nodes& nodes);
/// The words of inlines on one line, without markup or footnotes.
std::string plain_text(const Nodes& nodes);
/// Whether the node is a link to a section, or has one inside.
bool holds_choice(const Node& node);
/// The image of a paragraph that holds nothing else, or null.
const Node* figure_of(const Node& paragraph);

} // namespace tabook
