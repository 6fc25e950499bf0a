#include "filter/model/tree.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

void gather_text(const Nodes& nodes, std::string& out) {
    for (const Node& node : nodes) {
        if (node.is<Note>()) continue;
        if (const auto* text = node.as<Text>()) out += text->text;
        if (const auto* code = node.as<Code>()) out += code->text;
        if (const auto* numeral = node.as<Numeral>()) out += numeral->text;
        if (node.is<LineBreak>()) out += '\n';
        gather_text(node.children, out);
    }
}

} // namespace

void unexpected_node(const Node& node, std::string_view where) {
    throw std::logic_error(cat("a node of kind ", node.kind.index(), " has reached ", where));
}

Nodes only(Node node) {
    Nodes nodes;
    nodes.push_back(std::move(node));
    return nodes;
}

Node text_node(std::string text, Place place) { return {Text{std::move(text)}, {}, place}; }

Nodes only_text(std::string text, Place place) { return only(text_node(std::move(text), place)); }

Node styled_text(Style style, std::string text) { return {Styled{style}, only_text(std::move(text))}; }

Node div_of(std::string class_name, Nodes blocks) {
    return {Div{{.classes = {std::move(class_name)}}}, std::move(blocks)};
}

std::string verbatim_text(const Nodes& nodes) {
    std::string out;
    gather_text(nodes, out);
    return out;
}

std::string plain_text(const Nodes& nodes) {
    std::string out = verbatim_text(nodes);
    std::ranges::replace(out, '\n', ' ');
    return out;
}

bool holds_choice(const Node& node) {
    const auto* link = node.as<Link>();
    return (link != nullptr && link->is_choice()) || std::ranges::any_of(node.children, holds_choice);
}

bool is_div(const Node& node, std::string_view class_name) {
    return node.is<Div>() && node.as<Div>()->attributes.has_class(class_name);
}

bool has_class(const Pairs& attributes, std::string_view name) {
    const std::string* classes = find_value(attributes, "class");
    return classes != nullptr && among(name, *classes);
}

Pairs placing_attribute(const Image& image) {
    if (image.placing == Image::Placing::in_turn) return {};
    if (image.placing == Image::Placing::across) return {{"span", "page"}};
    return {{"wrap", image.placing == Image::Placing::left ? "left" : "right"}};
}

const Node* figure_of(const Node& paragraph) {
    const auto* kind = paragraph.as<Paragraph>();
    if (kind == nullptr || kind->tight) return nullptr;
    const auto first = std::ranges::find_if_not(paragraph.children, &Node::is<Anchor>);
    return paragraph.children.end() - first == 1 && first->is<Image>() ? &*first : nullptr;
}

} // namespace tabook
