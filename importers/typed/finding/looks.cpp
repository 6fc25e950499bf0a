#include "importers/typed/finding/looks.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool looks_like_heading(const TypedBlock& block) {
    constexpr std::size_t longest = 50;
    if (!block.node.is<Paragraph>() || block.mark || block.continues) return false;
    const std::string line = flat_text(block.node.children);
    if (line.size() > longest || letters_of(line).size() < 4 || line.find_first_of("0123456789.:!\n\1") != npos)
        return false;
    return is_bold(block.node.children, 0, line.size()) || (upper_case(line) == line && lower_case(line) != line);
}

} // namespace

void find_headings(std::span<TypedBlock> blocks) {
    if (std::ranges::any_of(blocks, [](const TypedBlock& block) { return block.node.is<Heading>(); })) return;
    for (std::size_t i = 0; i + 1 < blocks.size(); ++i)
        if (Node& line = blocks[i].node; looks_like_heading(blocks[i]) && !looks_like_heading(blocks[i + 1])) {
            Nodes title;
            walk(line.children, [&](const Node& node) {
                if (node.is_one_of<Text, Anchor, Unsafe>()) push(title, Node(node));
            });
            line = {Heading{1}, std::move(title)};
        }
}

void find_scene_breaks(std::span<TypedBlock> blocks) {
    for (TypedBlock& block : blocks) {
        if (!block.node.is<Paragraph>() || replace_all(flat_text(block.node.children), " ", "") != "***") continue;
        block.node = {SceneBreak{}, all_but_words(block.node.children)};
    }
}

} // namespace tabook
