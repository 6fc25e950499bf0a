#include "filter/draft/pairing.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

/// Moves the nodes after `index` into the node at `index`.
void enclose(Nodes& nodes, std::size_t index) {
    const auto first = nodes.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    nodes[index].children.assign(std::make_move_iterator(first), std::make_move_iterator(nodes.end()));
    nodes.erase(first, nodes.end());
}

/// Leaves only the Bracket nodes that have a partner.
void unmatched_to_text(Nodes& nodes) {
    constexpr std::size_t deepest = 6; // no link needs more, and the tree must stay shallow
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto* bracket = nodes[i].as<Bracket>();
        if (bracket == nullptr) continue;
        if (bracket->opens)
            open.push_back(i);
        else if (open.empty())
            nodes[i].kind = bracket_text(false, nodes[i].place);
        else
            open.pop_back();
        if (open.size() <= deepest) continue;
        nodes[open.front()].kind = bracket_text(true, nodes[open.front()].place);
        open.erase(open.begin());
    }
    for (const std::size_t i : open) nodes[i].kind = bracket_text(true, nodes[i].place);
}

} // namespace

void pair_brackets(Nodes& nodes) {
    for (Node& node : nodes) pair_brackets(node.children);
    unmatched_to_text(nodes);
    std::vector<std::size_t> open;
    for (Node& node : std::exchange(nodes, {})) {
        const auto* bracket = node.as<Bracket>();
        if (bracket == nullptr) {
            push(nodes, std::move(node));
        } else if (bracket->opens) {
            open.push_back(nodes.size());
            nodes.push_back({Brackets{}, {}, node.place, node.editions});
        } else {
            Place& place = nodes[open.back()].place;
            if (node.place.offset > place.offset) place.length = node.place.offset + 1 - place.offset;
            enclose(nodes, open.back());
            open.pop_back();
        }
    }
}

Nodes with_brackets(const Text& text, Place place) {
    Nodes nodes;
    std::size_t from = 0;
    for (std::size_t at = text.text.find_first_of("[]"); at != npos; at = text.text.find_first_of("[]", from)) {
        push(nodes, {text.part(from, at - from), {}, place});
        nodes.push_back({Bracket{text.text[at] == '['}, {}, place});
        from = at + 1;
    }
    push(nodes, {text.part(from), {}, place});
    return nodes;
}

void push_as_text(Nodes& out, Node brackets) {
    push(out, {bracket_text(true, brackets.place), {}, brackets.place, brackets.editions});
    push_all(out, std::move(brackets.children));
    push(out, {bracket_text(false, brackets.place), {}, brackets.place, brackets.editions});
}

void flatten_brackets(Nodes& nodes) {
    for (Node& node : std::exchange(nodes, {})) {
        if (node.is<Brackets>()) {
            flatten_brackets(node.children);
            push_as_text(nodes, std::move(node));
        } else {
            push(nodes, std::move(node));
        }
    }
}

void pair_fences(Nodes& nodes, Diagnostics& diagnostics) {
    for (Node& node : nodes)
        if (!node.children.empty()) pair_fences(node.children, diagnostics);
    if (std::ranges::none_of(nodes, &Node::is<Fence>)) return;

    std::vector<std::size_t> open;
    for (Node& node : std::exchange(nodes, {})) {
        auto* fence = node.as<Fence>();
        if (fence == nullptr) {
            nodes.push_back(std::move(node));
        } else if (fence->attributes) {
            if (open.size() == limits::nesting) refuse_nesting(node.place);
            open.push_back(nodes.size());
            harmless_or_noted(fence->attributes->pairs, node.place, diagnostics);
            const Editions editions = editions_of(*fence->attributes, node.place, diagnostics);
            nodes.push_back({Div{std::move(*fence->attributes)}, {}, node.place, editions});
        } else if (open.empty()) {
            diagnostics.add(Problem::unclosed, node.place, "this ::: closes no div",
                            "remove it, or open one above with ::: only-site");
        } else {
            enclose(nodes, open.back());
            open.pop_back();
        }
    }
    for (; !open.empty(); open.pop_back()) {
        diagnostics.add(Problem::unclosed, nodes[open.back()].place, "this div is never closed",
                        "end it with a line of :::");
        enclose(nodes, open.back());
    }
}

} // namespace tabook::draft
