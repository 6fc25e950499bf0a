#include "importers/typed/finding/named_sections.hpp"

#include "filter/base/text.hpp"
#include "filter/model/address.hpp"
#include "filter/model/heading_names.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// For each name, the first visible block at or after its bookmark.
std::map<std::string, std::size_t> blocks_by_bookmark(const TypedBlocks& blocks) {
    std::map<std::string, std::size_t> found;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const Node& block = blocks[i].node;
        names.push_back(blocks[i].page);
        walk(block.children, [&](const Node& node) {
            if (node.is<Anchor>()) names.push_back(node.as<Anchor>()->name);
        });
        if (const auto* heading = block.as<Heading>())
            names.insert(names.end(), {heading->attributes.id, plain_text(block.children),
                                       github_anchor(plain_text(block.children))});
        if (!is_visible(block)) continue;
        std::vector<std::string> trailing; // which belong to what follows
        if (!block.is<Heading>()) gather_outer_bookmarks(block.children, false, trailing);
        const std::set<std::string> later(trailing.begin(), trailing.end());
        for (const std::string& name : std::exchange(names, std::move(trailing)))
            if (!name.empty() && !later.contains(name)) found.emplace(name, i);
    }
    return found;
}

int level_of_block(const TypedBlock& block) { return block.node.is<Heading>() ? block.node.as<Heading>()->level : 0; }

/// The story begins at the heading, or the page, in which the first link stands.
std::set<std::size_t> linked_places(const TypedBlocks& blocks, const std::set<std::size_t>& targets,
                                    std::size_t first_link) {
    std::map<int, std::size_t> counts;
    for (const std::size_t target : targets) ++counts[level_of_block(blocks[target])];
    const int level = std::ranges::max_element(counts, {}, &std::pair<const int, std::size_t>::second)->first;
    std::size_t start = std::min(first_link, *targets.begin());
    while (start > 0 && level_of_block(blocks[start]) == 0 && blocks[start].page.empty() && !targets.contains(start))
        --start;
    while (!is_visible(blocks[start].node)) ++start;
    std::set<std::size_t> places{start};
    for (std::size_t i = start; i <= *targets.rbegin(); ++i)
        if (targets.contains(i) || (level != 0 && level_of_block(blocks[i]) == level)) places.insert(i);
    return places;
}

} // namespace

std::vector<std::string> bookmarks_meant_by(const std::string& url) {
    const std::string whole = url.substr(url.starts_with('#') ? 1 : 0, url.find('|') - (url.starts_with('#') ? 1 : 0));
    std::vector<std::string> names{whole, percent_decode(whole)};
    if (!url.starts_with('#') && contains(url, "#")) names.push_back(percent_decode(whole.substr(whole.find('#') + 1)));
    return names;
}

std::vector<std::pair<std::size_t, std::size_t>> inner_links(const TypedBlocks& blocks) {
    const std::map<std::string, std::size_t> marked = blocks_by_bookmark(blocks);
    std::vector<std::pair<std::size_t, std::size_t>> links;
    for (std::size_t i = 0; i < blocks.size(); ++i)
        walk(blocks[i].node.children, [&](const Node& node) {
            if (!node.is<Link>() || !scheme_of(node.as<Link>()->url).empty()) return;
            const std::vector<std::string> names = bookmarks_meant_by(node.as<Link>()->url);
            const auto name =
                std::ranges::find_if(names, [&](const std::string& each) { return marked.contains(each); });
            if (name != names.end()) links.emplace_back(i, marked.at(*name));
        });
    return links;
}

void add_named_openings(const TypedBlocks& blocks, std::vector<Opening>& openings) {
    const auto links = inner_links(blocks);
    if (links.empty()) return;
    std::set<std::size_t> places;
    if (openings.empty()) {
        std::set<std::size_t> targets;
        for (const auto& [from, to] : links) targets.insert(to);
        places = linked_places(blocks, targets, links[0].first);
    } else if (const int level = level_of_block(blocks[openings.back().block]); level != 0) {
        for (const auto& [from, to] : links)
            if (from >= openings[0].block && to > openings[0].block && to < openings.back().block &&
                level_of_block(blocks[to]) == level)
                places.insert(to);
    }
    for (const Opening& each : openings) places.erase(each.block);
    for (const std::size_t place : places) openings.push_back({place, 0, 0, blocks[place].node.is<Heading>()});
    std::ranges::sort(openings, {}, &Opening::block);
}

} // namespace tabook
