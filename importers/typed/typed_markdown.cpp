// Markdown whose numbers are typed: `read_typed_markdown` of text.hpp.
#include "filter/base/text.hpp"
#include "filter/html/raw_html.hpp"
#include "filter/markdown/markdown.hpp"
#include "filter/model/address.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"
#include "filter/settings/front_matter.hpp"
#include "importers/typed/reading/package.hpp"
#include "importers/typed/reading/pictures.hpp"
#include "importers/typed/text.hpp"
#include "importers/typed/web/html_looks.hpp"

#include <algorithm>

namespace tabook {
namespace {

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

/// Whether a browser would hide what this opening tag holds.
bool hides_its_text(std::string_view tag) {
    const std::string lower = ascii_lower(tag);
    if (!contains(lower, "hidden") && !contains(lower, "style")) return false;
    const xml::Document document =
        parse_html(cat("<span", tag.substr(std::min(tag.find_first_of(" \t\n"), tag.size()))), "the text");
    const Xml element = Xml(xmlDocGetRootElement(document.get())).find("span");
    return is_hidden_element(element, StyleSheet::style_of(element, {}));
}

/// Takes each hidden element out of all editions, so that it is known again once the HTML is read.
void mark_hidden_html(draft::Nodes& nodes) {
    walk(nodes, [](draft::Node& node) {
        auto* raw = node.as<draft::RawHtml>();
        const std::string html = raw == nullptr ? "" : std::exchange(raw->text, {});
        for (std::size_t start = 0, end = 0; start < html.size(); start = end) {
            end = std::min(html.find('<', start + 1), html.size());
            const std::string_view piece = std::string_view(html).substr(start, end - start);
            const std::size_t close = piece.find('>');
            if (piece[0] == '<' && close != npos && hides_its_text(piece.substr(0, close + 1)))
                append(raw->text, piece.substr(0, piece.find_first_of(" \t\n")),
                       R"( class="not-site not-epub not-print")", piece.substr(close));
            else
                raw->text += piece;
        }
    });
}

/// Within raw HTML, Markdown's links are left as text.
Nodes with_written_links(std::string_view text) {
    Nodes nodes;
    for (std::size_t middle = text.find("](#"); middle != npos; middle = text.find("](#")) {
        const std::size_t open = text.rfind('[', middle);
        const std::size_t close = text.find(')', middle);
        if (open == npos || close == npos) break;
        push(nodes, text_node(std::string(text.substr(0, open))));
        nodes.push_back({Link{std::string(text.substr(middle + 2, close - middle - 2))},
                         only_text(std::string(text.substr(open + 1, middle - open - 1)))});
        text.remove_prefix(close + 1);
    }
    push(nodes, text_node(std::string(text)));
    return nodes;
}

Nodes with_tab_marks(std::string_view text) {
    Nodes nodes;
    for (const std::string_view piece : split(text, '\t')) {
        if (piece.data() != text.data()) push_all(nodes, {text_node(" "), {Anchor{std::string(tab_mark)}}});
        push_all(nodes, with_written_links(piece));
    }
    return nodes;
}

/// Markdown takes indented choices for code.
bool is_indented_choice(const CodeBlock& code) {
    const std::string_view text = trim(code.text);
    return code.info.empty() && turn_before(text.substr(0, text.find_last_not_of("0123456789.)") + 1));
}

/// Makes the tree what the other readers give.
void adapt_markdown(Nodes& nodes, const std::string& file, Losses& losses, PictureFolder& pictures) {
    for (Node& node : std::exchange(nodes, {})) {
        if (node.editions.empty() && !node.is_one_of<Row, Cell, Item>()) {
            Node comment = losses.hide(plain_text(as_inlines(only(node))));
            push(nodes, is_block(node) ? Node{Paragraph{}, only(std::move(comment)), node.place} : std::move(comment));
        } else if (const auto* text = node.as<Text>()) {
            push_all(nodes, with_tab_marks(text->text));
        } else if (const auto* image = node.as<Image>()) {
            Node placed = pictures.add(
                {scheme_of(image->url).empty() ? path_from(file, image->url) : image->url, plain_text(node.children)});
            if (placed.is<Image>()) node.as<Image>()->url = placed.as<Image>()->url;
            nodes.push_back(placed.is<Image>() ? std::move(node) : std::move(placed));
        } else if (const auto* code = node.as<CodeBlock>(); code != nullptr && is_indented_choice(*code)) {
            for (const std::string_view line : split(code->text, '\n'))
                if (!trim(line).empty()) nodes.push_back({Paragraph{}, with_tab_marks(trim(line)), node.place});
        } else {
            adapt_markdown(node.children, file, losses, pictures);
            if (node.is<Table>()) fill_merged_cells(node.children);
            nodes.push_back(std::move(node));
        }
    }
}

} // namespace

Typescript read_typed_markdown(const Sources& sources, Place whole, Diagnostics& diagnostics,
                               const std::string& folder) {
    const std::string_view text = sources[whole.file].text();
    const Place body = read_front_matter(sources, whole, diagnostics).body;
    Typescript script;
    if (const std::size_t first = text.find('\n') + 1, last = text.rfind("\n---", body.offset);
        text.starts_with("---") && last != npos && last >= first && last < body.offset)
        script.about.front_matter = text.substr(first, last + 1 - first);
    draft::Markdown markdown = draft::read_markdown(sources, {body}, english_quotes, false, diagnostics);
    mark_hidden_html(markdown.files[0]);
    draft::read_html_blocks(markdown.files[0], {sources, false, diagnostics});
    auto comment = markdown.comments.begin();
    const auto add_comments = [&](std::size_t until) {
        for (; comment != markdown.comments.end() && comment->offset < until; ++comment)
            script.blocks.push_back(
                {{Paragraph{}, only({Unsafe{std::string(text.substr(comment->offset, comment->length))}})}});
    };
    const fs::path& file = sources[whole.file].path();
    Losses losses(sources[whole.file].name(), diagnostics);
    PictureFolder pictures(files_beside({file}), folder, losses);
    Nodes blocks = draft::settle(std::move(markdown.files[0]));
    adapt_markdown(blocks, file.string(), losses, pictures);
    script.about.pictures = pictures.take();
    for (Node& block : blocks) {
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

bool is_markdown(const fs::path& file, std::string_view text) {
    if (among(ascii_lower(file.extension().string()), ".md .markdown .magebook") || file.stem().extension() == ".md")
        return true;
    const auto is_heading = [](std::string_view line) {
        const std::size_t hashes = line.find_first_not_of('#');
        return hashes > 0 && hashes <= deepest_heading && line[hashes] == ' ';
    };
    return contains(text, "](#") || std::ranges::count_if(split(text, '\n'), is_heading) > 1;
}

} // namespace tabook
