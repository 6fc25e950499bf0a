#include "filter/model/tree.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

template <class... Kinds> bool is_one_of(const Node& node) { return (node.is<Kinds>() || ...); }

void gather_text(const Nodes& nodes, std::string& out) {
    for (const Node& node : nodes) {
        if (node.is<Note>()) continue;
        if (const auto* text = node.as<Text>()) out += text->text;
        if (const auto* code = node.as<Code>()) out += code->text;
        if (const auto* numeral = node.as<Numeral>()) out += numeral->text;
        if (node.is<LineBreak>()) out += '\n';
        if (const auto* bracket = node.as<Bracket>()) out += bracket->opens ? '[' : ']';
        if (node.is<Brackets>()) out += '[';
        gather_text(node.children, out);
        if (node.is<Brackets>()) out += ']';
    }
}

} // namespace

Nodes only(Node node) {
    Nodes nodes;
    nodes.push_back(std::move(node));
    return nodes;
}

Node text_node(std::string text, Place place) { return {Text{std::move(text)}, {}, place}; }

void push(Nodes& nodes, Node node) {
    const auto* text = node.as<Text>();
    if (text != nullptr && text->text.empty()) return;
    if (text != nullptr && !nodes.empty() && nodes.back().is<Text>())
        nodes.back().as<Text>()->text += text->text;
    else
        nodes.push_back(std::move(node));
}

void push_all(Nodes& nodes, Nodes more) {
    for (Node& node : more) push(nodes, std::move(node));
}

bool is_block(const Node& node) {
    if (const auto* element = node.as<Element>()) return element->block;
    if (const auto* foreign = node.as<Foreign>()) return foreign->block;
    return is_one_of<Paragraph, Heading, Quote, List, Item, CodeBlock, Rule, PageBreak, Table, Row, Cell, Div,
                     RiddleBlock, Fence>(node);
}

bool is_blank(const Node& node) {
    const auto* text = node.as<Text>();
    return text != nullptr && std::ranges::all_of(text->text, is_space);
}

void trim_ends(Nodes& nodes) {
    constexpr std::string_view spaces = " \t\n";
    if (auto* last = nodes.empty() ? nullptr : nodes.back().as<Text>()) {
        last->text.erase(last->text.find_last_not_of(spaces) + 1);
        if (last->text.empty()) nodes.pop_back();
    }
    if (auto* first = nodes.empty() ? nullptr : nodes.front().as<Text>()) {
        first->text.erase(0, first->text.find_first_not_of(spaces));
        if (first->text.empty()) nodes.erase(nodes.begin());
    }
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
    return (link != nullptr && link->form != Link::Form::ordinary) || std::ranges::any_of(node.children, holds_choice);
}

const Node* figure_of(const Node& paragraph) {
    const auto* kind = paragraph.as<Paragraph>();
    const bool alone = kind != nullptr && !kind->tight && paragraph.children.size() == 1;
    return alone && paragraph.children[0].is<Image>() ? paragraph.children.data() : nullptr;
}

} // namespace tabook
