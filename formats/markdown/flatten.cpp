#include "formats/markdown/flatten.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/chapter.hpp"

#include <algorithm>

namespace tabook {
namespace {

Node line_of(std::string name, Style style, Nodes inlines) {
    return div_of(std::move(name), only({Paragraph{}, only({Styled{style}, std::move(inlines)})}));
}

void add_heading(Chapter& chapter, const Job& job, Nodes& blocks) {
    const Book& book = job.book;
    const bool matter = chapter.self.kind == Target::Kind::matter && chapter.self.index < book.matter.size();
    Heading heading{matter ? book.matter[chapter.self.index].level : book.heading_level};
    if (matter) heading.attributes = book.matter[chapter.self.index].attributes;
    if (chapter.is_section()) heading.attributes.classes = chapter.classes;
    heading.attributes.id = id_of(chapter.self, job.numbers);
    if (!chapter.is_section()) {
        if (!chapter.title.empty())
            blocks.push_back({heading, std::move(chapter.title)});
        else if (matter && !book.matter[chapter.self.index].name.empty()) // its heading was the book's title
            blocks.push_back({Div{{heading.attributes.id}}});
        return;
    }
    if (const PageSettings& page = book.settings.page; page.section_pages || page.page_breaks > 0)
        blocks.push_back({PageBreak{page.section_pages ? PageBreak::forced : page.page_breaks}});
    // The title stays out of the heading, and so out of a table of contents.
    blocks.push_back({heading, only_text(chapter.label)});
    if (!chapter.marks.empty()) blocks.push_back(line_of("marks", Style::emphasis, std::move(chapter.marks)));
    if (!chapter.title.empty()) blocks.push_back(line_of("section-title", Style::strong, std::move(chapter.title)));
}

} // namespace

Nodes flatten(const Job& job) {
    Nodes blocks;
    int subheadings = 0;
    for (Chapter& chapter : compose(job, Edition::print)) {
        // Left to itself, Pandoc would call a heading such as "1986" section-1, and so capture a section's links.
        walk(chapter.body, [&](Node& node) {
            auto* heading = node.as<Heading>();
            if (heading == nullptr) return;
            heading->attributes.id = cat("heading-", ++subheadings);
            heading->level = std::min(std::max(heading->level, job.book.heading_level + 1), 6);
        });
        add_heading(chapter, job, blocks);
        push_all(blocks, std::move(chapter.body));
    }
    walk(blocks, [&](Node& node) {
        auto* link = node.as<Link>();
        if (link == nullptr || link->target.kind == Target::Kind::outside) return;
        link->url = '#' + fragment_of(link->target, job.numbers);
    });
    return blocks;
}

} // namespace tabook
