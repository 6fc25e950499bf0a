#include "filter/resolve/trimmings.hpp"

#include "filter/assets/font_file.hpp"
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

void read_font(Book& book, Shelf& shelf, const char* setting, const std::string& value) {
    if (!names_font_file(value)) return;
    const Place place = book.settings.place_of(setting);
    FontFiles files{shelf.font(value, place)};
    if (!files[0]) return;
    for (std::size_t style = 1; style < files.size(); ++style)
        if (const fs::path sibling = font_sibling(book.assets[*files[0]].path, style); !sibling.empty())
            files.at(style) = shelf.font(sibling.string(), place);
    book.trimmings.fonts[value] = files;
}

} // namespace

void read_trimmings(Book& book, Shelf& shelf, const Quotes& quotes) {
    const Settings& settings = book.settings;
    Trimmings& trimmings = book.trimmings;
    const auto image = [&](const char* setting, const std::string& path) {
        return path.empty() ? std::nullopt : shelf.image(path, settings.place_of(setting));
    };
    book.cover = image("cover", settings.cover);
    if (!settings.own_pages) return;
    trimmings.back_cover = image("back-cover", settings.printing.back_cover);
    if (names_image(settings.look.ornament)) trimmings.ornament = image("ornament", settings.look.ornament);
    if (!settings.look.fillers.empty())
        trimmings.fillers = shelf.images_in(settings.look.fillers, settings.place_of("fillers"));
    read_font(book, shelf, "mainfont", settings.page.font);
    read_font(book, shelf, "monofont", settings.page.code_font);
    read_font(book, shelf, "headingfont", settings.look.heading_font);
    read_font(book, shelf, "numberfont", settings.look.number_font);
    trimmings.rights = paragraphs_of(settings.rights_markdown, true, quotes);
    trimmings.description = paragraphs_of(settings.description_markdown, false, quotes);
}

} // namespace tabook::draft
