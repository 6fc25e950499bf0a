#include "filter/read.hpp"

#include "filter/checks.hpp"
#include "filter/decode.hpp"
#include "filter/front_matter.hpp"
#include "filter/outline.hpp"
#include "filter/pairing.hpp"
#include "filter/raw_html.hpp"
#include "filter/unicode.hpp"

namespace tabook {

Manuscript read_settings(const Sources& sources, const std::vector<Place>& files, const std::vector<Assignment>& flags,
                         Diagnostics& diagnostics) {
    Manuscript manuscript;
    std::vector<Assignment> assignments;
    for (const Place file : files) {
        FrontMatter front = read_front_matter(sources, file, diagnostics);
        assignments.insert(assignments.end(), front.assignments.begin(), front.assignments.end());
        manuscript.bodies.push_back(front.body);
    }
    manuscript.settings = make_settings(assignments, flags, diagnostics);
    if (const fs::path& first = sources[files.front().file].path(); manuscript.settings.title.empty())
        manuscript.settings.title = first == "-" ? "Untitled" : nfc(printable(first.stem().string()));
    return manuscript;
}

Book read_book(Manuscript manuscript, const Sources& sources, const Quotes& quotes, const LinkOptions& options,
               Diagnostics& diagnostics) {
    Book book{std::move(manuscript.settings)};
    const Names names = guess_names(sources);
    Budget budget;
    std::vector<Nodes> files;
    for (const Place body : manuscript.bodies) {
        Nodes& blocks = files.emplace_back(
            parse_markdown(prescan(sources, body, names, budget, diagnostics), quotes, budget, diagnostics));
        pair_fences(blocks, diagnostics);
        pair_brackets(blocks);
    }
    outline(std::move(files), book, diagnostics);
    if (book.sections.empty())
        throw Refusal{{Problem::no_sections, manuscript.bodies.front().part(0, 0), "the book has no sections",
                       "begin each with a heading such as # cave, # 12 or # The Cave {#cave}"}};
    const HtmlContext html{sources, options.unsafe_html, diagnostics};
    each_passage(book, [&](Passage& passage, Target) {
        read_html_inlines(passage.title, html);
        read_html_blocks(passage.body, html);
    });
    resolve_links(book, sources, options, diagnostics);
    check_story(book, diagnostics);
    return book;
}

} // namespace tabook
