#include "filter/html/nesting.hpp"

#include <algorithm>
#include <utility>

namespace tabook::draft {
namespace {

bool holds_block(const Node& node) {
    return is_block(node) || (!node.is<Note>() && std::ranges::any_of(node.children, holds_block));
}

/// Moves an inline that stands around blocks inside each of their paragraphs.
void sink(const Node& wrapper, Nodes& blocks) {
    for (Node& block : blocks) {
        if (block.is<Paragraph>() || block.is<Heading>())
            block.children = only({wrapper.kind, std::move(block.children), wrapper.place, wrapper.editions});
        else
            sink(wrapper, block.children);
    }
}

} // namespace

bool is_tag(const Node& node, std::string_view tag) { return node.is<Element>() && node.as<Element>()->tag == tag; }

Nodes as_blocks(Nodes nodes, bool tight) {
    Nodes blocks;
    Nodes loose;
    const auto end_paragraph = [&] {
        trim_ends(loose);
        const auto shows_nothing = [](const Node& node) {
            return node.is<Unsafe>() || node.is<Anchor>() || is_blank(node);
        };
        if (!std::ranges::all_of(loose, shows_nothing)) {
            const Place place = loose[0].place;
            blocks.push_back({Paragraph{tight}, std::exchange(loose, {}), place});
        }
        for (Node& node : std::exchange(loose, {}))
            if (!is_blank(node)) blocks.push_back(std::move(node));
    };
    for (Node& node : nodes) {
        if (!holds_block(node)) {
            push(loose, std::move(node));
            continue;
        }
        end_paragraph();
        const auto* paragraph = node.as<Paragraph>();
        const bool stray = node.is<Item>() || node.is<Row>() || node.is<Cell>() || is_tag(node, "summary");
        if (is_block(node) && paragraph == nullptr && !stray) {
            blocks.push_back(std::move(node));
            continue;
        }
        Nodes inside = as_blocks(std::exchange(node.children, {}), paragraph != nullptr && paragraph->tight);
        if (!is_block(node)) sink(node, inside);
        for (Node& block : inside)
            if (paragraph != nullptr && !block.place.known()) block.place = node.place;
        push_all(blocks, std::move(inside));
    }
    end_paragraph();
    return blocks;
}

} // namespace tabook::draft
