#include "filter/resolve/placing.hpp"

#include <algorithm>
#include <functional>

namespace tabook::draft {
namespace {

bool is_placed(const Node& node) { return node.is<Image>() && node.as<Image>()->placing != Image::Placing::in_turn; }

void leave_in_line(Node& picture, Diagnostics& diagnostics) {
    const Image::Placing asked = std::exchange(picture.as<Image>()->placing, Image::Placing::in_turn);
    if (asked == Image::Placing::across)
        diagnostics.add(Problem::unknown_attribute, picture.place,
                        "this picture cannot span the page, as it is not alone in its paragraph",
                        "put an empty line before it and after it");
    else
        diagnostics.add(Problem::unknown_attribute, picture.place,
                        "no text flows round this picture, as it stands within a link, a heading or other markup",
                        "put it before the paragraph that is to flow round it");
}

/// The pictures that leave the paragraph go to `out`, each in a paragraph of its own.
void lift_pictures(Node& paragraph, Nodes& out, Diagnostics& diagnostics) {
    const bool alone = std::ranges::count_if(paragraph.children, [](const Node& node) {
                           return !is_blank(node) && !node.is<Anchor>();
                       }) == 1;
    if (alone) {
        for (Node& node : paragraph.children)
            if (is_placed(node) && paragraph.as<Paragraph>()->tight) node.as<Image>()->captioned = false;
        paragraph.as<Paragraph>()->tight = false;
        std::erase_if(paragraph.children, [](const Node& node) { return is_blank(node); });
        std::stable_partition(paragraph.children.begin(), paragraph.children.end(), std::mem_fn(&Node::is<Anchor>));
        return;
    }
    for (Node& node : std::exchange(paragraph.children, {})) {
        if (is_placed(node) && node.as<Image>()->placing == Image::Placing::across) leave_in_line(node, diagnostics);
        if (!is_placed(node)) {
            push(paragraph.children, std::move(node));
            continue;
        }
        node.as<Image>()->captioned = false;
        Node own{Paragraph{}, {}, node.place, paragraph.editions & node.editions};
        own.children.push_back(std::move(node));
        out.push_back(std::move(own));
    }
    trim_ends(paragraph.children);
}

} // namespace

void place_pictures(Nodes& blocks, Diagnostics& diagnostics) {
    for (Node& node : blocks) {
        for (Node& child : node.children)
            if (is_placed(child) && !node.is<Paragraph>()) leave_in_line(child, diagnostics);
        place_pictures(node.children, diagnostics);
    }
    const auto has_placed = [](const Node& node) { return std::ranges::any_of(node.children, is_placed); };
    if (std::ranges::none_of(blocks, has_placed)) return;
    for (Node& node : std::exchange(blocks, {})) {
        const bool lifts = has_placed(node);
        if (lifts) lift_pictures(node, blocks, diagnostics);
        if (!lifts || !node.children.empty()) blocks.push_back(std::move(node));
    }
}

} // namespace tabook::draft
