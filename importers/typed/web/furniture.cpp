// What stands round the text on every page: `take_repeated_furniture` of web.hpp.
#include "filter/base/text.hpp"
#include "importers/typed/web/web.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The same for blocks that read alike. A lone link must also lead to the same place, or it may be each page's choice.
std::string likeness_of(const TypedBlock& block) {
    std::string key = cat(block.mark ? block.mark->number : 0, plain_text(block.node.children));
    std::vector<std::string> links;
    walk(block.node.children, [&](const Node& node) {
        if (node.is<Image>()) key += node.as<Image>()->url;
        if (node.is<Link>()) links.push_back(node.as<Link>()->url);
    });
    return links.size() == 1 ? key + links[0] : key;
}

} // namespace

void take_repeated_furniture(Typescript& script) {
    constexpr std::size_t fewest_pages = 4;
    constexpr int most_blocks = 10; // at each end
    TypedBlocks& blocks = script.blocks;
    std::vector<std::vector<std::size_t>> pages; // their blocks that show anything
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (!blocks[i].page.empty()) pages.emplace_back();
        if (!pages.empty() && is_visible(blocks[i].node)) pages.back().push_back(i);
    }
    if (pages.size() < fewest_pages) return;
    for (const bool top : {false, true}) {
        for (int round = 0; round < most_blocks; ++round) {
            std::map<std::string, std::vector<std::vector<std::size_t>*>> alike;
            for (auto& page : pages)
                if (!page.empty()) alike[likeness_of(blocks[page.back()])].push_back(&page);
            std::erase_if(alike, [&](const auto& each) { return 10 * each.second.size() < 9 * pages.size(); });
            if (alike.empty()) break;
            const auto& having = alike.begin()->second;
            const Node& first = blocks[having[0]->back()].node;
            script.furniture.push_back(plain_text(first.children).empty() ? "a picture"
                                                                          : plain_text(as_inlines(first.children)));
            for (auto* page : having) {
                TypedBlock& block = blocks[page->back()];
                page->pop_back();
                if (top && page == pages.data()) {
                    if (!block.node.is<Heading>() || script.about.has("title")) continue; // it stays, once
                    script.about.set("title", plain_text(block.node.children));
                }
                Nodes rest = all_but_words(block.node.children);
                std::erase_if(rest, [](const Node& node) { return node.is<Image>(); });
                block = {{Paragraph{}, std::move(rest)}, {}, block.page};
            }
        }
        for (auto& page : pages) std::ranges::reverse(page);
    }
}

} // namespace tabook
