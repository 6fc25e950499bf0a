#include "importers/typed/reading/typescript.hpp"

#include "filter/base/text.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/reading/losses.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Whether a list of Markdown's shows the same.
bool fits_a_list(const ListMark& mark) {
    return mark.label.empty() || (mark.shows_number() && mark.label.find_first_not_of("0123456789.()") == npos);
}

void add_item(Nodes& out, const ListMark& mark, Node paragraph) {
    Nodes* into = &out;
    for (int level = 0; level < mark.level && !into->empty() && into->back().is<List>(); ++level)
        into = &into->back().children.back().children;
    const bool ordered = mark.number != 0;
    const List* open = into->empty() ? nullptr : into->back().as<List>();
    if (open == nullptr || open->ordered != ordered ||
        (ordered && open->start + std::ssize(into->back().children) != mark.number))
        into->push_back({List{ordered, std::max(mark.number, 1)}});
    paragraph.kind = Paragraph{true};
    into->back().children.push_back({Item{}, only(std::move(paragraph))});
}

std::string words_of(const Nodes& inlines) {
    std::string words;
    for (const Node& node : inlines) words += node.is<Image>() ? "" : plain_text({node});
    return single_spaced(words);
}

} // namespace

bool ListMark::shows_number() const {
    const std::size_t start = label.find_first_of("0123456789");
    return number > 0 && (label.empty() ||
                          (start != npos &&
                           parse_integer(label.substr(start, label.find_last_of("0123456789") + 1 - start)) == number));
}

void append_typescript(Typescript& all, Typescript more, std::set<std::string>& taken) {
    std::set<std::string> own;
    for (const TypedBlock& block : more.blocks)
        walk(block.node.children, [&](const Node& node) {
            if (node.is<Anchor>() && !is_mark_of(node, tab_mark) && !is_mark_of(node, page_mark))
                own.insert(node.as<Anchor>()->name);
        });
    const std::string prefix = cat(all.blocks.size(), ' ');
    for (TypedBlock& block : more.blocks) {
        walk(block.node.children, [&](Node& node) {
            const auto clashes = [&](const std::string& name) { return own.contains(name) && taken.contains(name); };
            if (auto* anchor = node.as<Anchor>(); anchor != nullptr && clashes(anchor->name))
                anchor->name.insert(0, prefix);
            if (auto* link = node.as<Link>();
                link != nullptr && link->url.starts_with('#') && clashes(link->url.substr(1, link->url.find('|') - 1)))
                link->url.insert(1, prefix);
        });
        all.blocks.push_back(std::move(block));
    }
    taken.merge(own);
    if (all.about.front_matter.empty()) all.about.front_matter = more.about.front_matter;
    if (all.properties.empty()) all.properties = std::move(more.properties);
    std::ranges::move(more.about.pictures, std::back_inserter(all.about.pictures));
    std::ranges::move(more.furniture, std::back_inserter(all.furniture));
    all.loose_pages = all.loose_pages || more.loose_pages;
}

Nodes with_lists(TypedBlocks blocks) {
    Nodes out;
    for (TypedBlock& block : blocks) {
        if (block.mark && block.node.is<Paragraph>() && fits_a_list(*block.mark)) {
            add_item(out, *block.mark, std::move(block.node));
            continue;
        }
        if (block.mark && (block.mark->number != 0 || !block.mark->label.empty())) {
            Node label = text_node(block.mark->label.empty() ? cat(block.mark->number, ". ") : block.mark->label + ' ');
            if (block.node.is_one_of<Paragraph, Heading>())
                block.node.children.insert(block.node.children.begin(), std::move(label));
            else
                out.push_back({Paragraph{}, only(std::move(label))});
        }
        out.push_back(std::move(block.node));
    }
    return out;
}

bool is_mark_of(const Node& node, std::string_view mark) {
    return node.is<Anchor>() && node.as<Anchor>()->name == mark;
}

bool is_visible(const Node& node) {
    if (const auto* text = node.as<Text>()) return !trim(text->text).empty();
    return node.is_one_of<Image, Link, Note, Code, CodeBlock>() || std::ranges::any_of(node.children, is_visible);
}

bool gather_outer_bookmarks(const Nodes& nodes, bool front, std::vector<std::string>& names) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[front ? i : nodes.size() - 1 - i];
        if (const auto* anchor = node.as<Anchor>()) names.push_back(anchor->name);
        if (node.children.empty() || node.is_one_of<Link, Note, Image>()
                ? is_visible(node)
                : gather_outer_bookmarks(node.children, front, names))
            return true;
    }
    return false;
}

Nodes all_but_words(const Nodes& nodes) {
    Nodes rest;
    for (const Node& node : nodes)
        push_all(rest, node.is_one_of<Unsafe, Anchor, Image, Note>() ? Nodes{node} : all_but_words(node.children));
    return rest;
}

bool take_setting(std::string_view style, Nodes& inlines, Typescript& script) {
    constexpr std::size_t top = 10; // blocks
    if (!among(style, "title subtitle author") || script.about.has(style) || script.blocks.size() > top ||
        std::ranges::any_of(script.blocks, [](const TypedBlock& block) {
            return block.mark || !words_of(block.node.children).empty();
        }))
        return false;
    const std::string words = words_of(inlines);
    if (words.empty() || number_in_heading(words) != 0) return false;
    script.about.set(style, words);
    inlines = all_but_words(inlines);
    return true;
}

} // namespace tabook
