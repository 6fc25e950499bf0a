#include "importers/typed/text.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/html/raw_html.hpp"
#include "filter/markdown/markdown.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool ends_sentence(std::string_view line) {
    return std::u32string_view(U".!?…\"'”’»):").find(last_code_point(line)) != npos;
}

/// The length at which its lines were wrapped; 0 if each is a paragraph.
std::size_t wrap_width(const std::vector<std::string_view>& lines) {
    std::vector<std::size_t> lengths;
    std::size_t carried_on = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        const std::u32string next = code_points(trim(lines[i + 1]).substr(0, 4));
        if (trim(lines[i]).size() < 30) continue;
        lengths.push_back(lines[i].size());
        carried_on += !next.empty() && is_small_letter(next[0]) && !ends_sentence(trim(lines[i])) ? 1 : 0;
    }
    if (carried_on == 0 || 20 * carried_on < lengths.size()) return 0;
    std::ranges::sort(lengths);
    return lengths[lengths.size() * 9 / 10];
}

/// Magebook has lines such as "author: A. Writer" under the title.
void take_magebook_head(TypedBlocks& blocks, Imported& about) {
    if (blocks.size() < 2 || !blocks[0].node.is<Heading>() || !blocks[1].node.is<Paragraph>()) return;
    const std::string lines = verbatim_text(blocks[1].node.children);
    if (!std::ranges::all_of(split(lines, '\n'), [](std::string_view line) {
            return contains(line, ": ") && is_bare_name(line.substr(0, line.find(':')));
        }))
        return;
    Nodes rest;
    for (const std::string_view line : split(lines, '\n'))
        if (line.starts_with("author:"))
            about.set("author", line.substr(line.find(':') + 1));
        else
            rest.push_back(comment_node(line));
    blocks[1].node.children = std::move(rest);
}

/// Its flags mark a section as an ending, and its backticks hold the author's notes.
void read_magebook(TypedBlocks& blocks) {
    Heading* heading = nullptr;
    for (TypedBlock& block : blocks) {
        if (block.node.is<Heading>()) heading = block.node.as<Heading>();
        walk(block.node.children, [&](Node& node) {
            if (const auto* code = node.as<Code>()) node = comment_node(code->text);
            auto* text = node.as<Text>();
            for (const auto& [flag, name] :
                 Pairs{{"![][flag-death]", "death"}, {"![][flag-final]", "victory"}, {"![][flag-fixed]", "fixed"}}) {
                if (text == nullptr || heading == nullptr || !contains(text->text, flag)) continue;
                text->text = replace_all(text->text, flag, "");
                heading->attributes.classes.push_back(name);
            }
        });
    }
}

} // namespace

Typescript read_plain_text(std::string_view text) {
    const auto lines = split(text, '\n');
    const std::size_t width = wrap_width(lines);
    Typescript script;
    std::string_view previous;
    for (const std::string_view whole : lines) {
        const std::string_view line = trim(whole);
        const std::string_view before = trim(std::exchange(previous, whole));
        if (line.empty()) continue;
        // A wrapped sentence may leave its number alone on a line.
        const bool closed = (ends_sentence(before) && !turn_before(before)) || number_in_heading(before) != 0;
        const bool fresh = before.empty() || width == 0 ||
                           (closed && (is_digit(line[0]) || number_in_heading(line) != 0 || whole[0] == '\t' ||
                                       before.size() < width * 2 / 3));
        if (fresh) script.blocks.push_back({{Paragraph{}}});
        const bool item = fresh && (line.starts_with("- ") || line.starts_with("• "));
        if (item) script.blocks.back().mark = ListMark{};
        push(script.blocks.back().node.children,
             text_node(cat(fresh ? "" : " ", item ? trim(line.substr(line.find(' '))) : line)));
    }
    return script;
}

Typescript read_typed_markdown(const Sources& sources, Place whole, Diagnostics& diagnostics) {
    const std::string_view text = sources[whole.file].text();
    const Place body = read_front_matter(sources, whole, diagnostics).body;
    Typescript script;
    if (const std::size_t first = text.find('\n') + 1, last = text.rfind("\n---", body.offset);
        text.starts_with("---") && last != npos && last >= first && last < body.offset)
        script.about.front_matter = text.substr(first, last + 1 - first);
    draft::Markdown markdown = draft::read_markdown(sources, {body}, english_quotes, false, diagnostics);
    draft::read_html_blocks(markdown.files[0], {sources, false, diagnostics});
    auto comment = markdown.comments.begin();
    const auto add_comments = [&](std::size_t until) {
        for (; comment != markdown.comments.end() && comment->offset < until; ++comment)
            script.blocks.push_back(
                {{Paragraph{}, only({Unsafe{std::string(text.substr(comment->offset, comment->length))}})}});
    };
    for (Node& block : draft::settle(std::move(markdown.files[0]))) {
        add_comments(block.place.offset);
        const List* list = block.as<List>();
        if (list == nullptr || !list->ordered) {
            script.blocks.push_back({std::move(block)});
            continue;
        }
        int number = list->start;
        for (Node& item : block.children) {
            if (item.children.empty()) item.children.push_back({Paragraph{}});
            const std::size_t first = script.blocks.size();
            for (Node& inner : item.children) script.blocks.push_back({std::move(inner)});
            script.blocks[first].mark = ListMark{0, number++};
        }
    }
    add_comments(npos);
    if (contains(text, "![][flag-") || contains(text, "[](#") || contains(text, "[group]:<>"))
        read_magebook(script.blocks);
    take_magebook_head(script.blocks, script.about);
    return script;
}

} // namespace tabook
