#include "filter/resolve/blurb.hpp"

#include "filter/base/text.hpp"
#include "filter/markdown/markdown.hpp"

namespace tabook::draft {
namespace {

/// Only emphasis stays, as nothing here can lead anywhere.
tabook::Nodes words_of(tabook::Nodes inlines) {
    tabook::Nodes words;
    for (tabook::Node& node : inlines) {
        node.place = {};
        node.children = words_of(std::move(node.children));
        if (const auto* link = node.as<Link>();
            link != nullptr && !contains(link->url, tabook::plain_text(node.children)))
            push(node.children, text_node(cat(" (", link->url, ')')));
        if (node.is_one_of<Text, Styled, Code>())
            push(words, std::move(node));
        else
            push_all(words, std::move(node.children));
    }
    return words;
}

tabook::Nodes paragraphs_of(std::string_view text, bool keeps_lines, const Quotes& quotes) {
    tabook::Nodes paragraphs;
    bool open = false;
    for (const std::string_view line : split(text, '\n')) {
        const bool continues = std::exchange(open, !trim(line).empty());
        if (!open) continue;
        if (!continues) paragraphs.push_back({Paragraph{}});
        tabook::Nodes& inlines = paragraphs.back().children;
        const bool listed = trim(line).starts_with("- ") || trim(line).starts_with("* ");
        if (continues) push(inlines, keeps_lines || listed ? tabook::Node{LineBreak{}} : text_node(" "));
        Diagnostics unheard; // whatever is not understood stays as text
        push_all(inlines, words_of(settle(read_line(listed ? cat("•", trim(line).substr(1)) : cat(trim(line)), {},
                                                    quotes, unheard))));
    }
    return paragraphs;
}

} // namespace

void read_blurb_and_rights(Book& book, const Quotes& quotes) {
    if (!book.settings.own_pages) return;
    book.description = paragraphs_of(book.settings.description_markdown, false, quotes);
    book.rights = paragraphs_of(book.settings.rights_markdown, true, quotes);
}

} // namespace tabook::draft
