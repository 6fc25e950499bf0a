#include "filter/read/read.hpp"

#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/checks/oversights.hpp"
#include "filter/checks/rules.hpp"
#include "filter/checks/story.hpp"
#include "filter/checks/strays.hpp"
#include "filter/game/compile.hpp"
#include "filter/game/dead_steps.hpp"
#include "filter/game/placing.hpp"
#include "filter/game/returns.hpp"
#include "filter/html/raw_html.hpp"
#include "filter/markdown/markdown.hpp"
#include "filter/resolve/links.hpp"
#include "filter/resolve/outline.hpp"
#include "filter/settings/front_matter.hpp"
#include "filter/settings/secret_line.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Gives each comment to the passage that it stands in.
void hand_out(const std::vector<Place>& comments, Book& book) {
    std::vector<Passage*> passages;
    each_passage(book, [&](Passage& passage, Target) { passages.push_back(&passage); });
    std::size_t at = 0;
    for (const Place comment : comments) {
        while (at + 1 < passages.size() && passages[at + 1]->place < comment) ++at;
        passages[at]->comments.push_back(comment);
    }
}

} // namespace

Manuscript read_settings(const Sources& sources, const std::vector<Place>& files, const std::string& name,
                         const std::vector<Assignment>& flags, Diagnostics& diagnostics) {
    Manuscript manuscript;
    std::vector<Assignment>& assignments = manuscript.assignments;
    for (const Place file : files) {
        FrontMatter front = read_front_matter(sources, file, diagnostics);
        check_secret_lines(sources, file, front, diagnostics);
        assignments.insert(assignments.end(), front.assignments.begin(), front.assignments.end());
        manuscript.bodies.push_back(front.body);
    }
    // Note-taking tools give each file a title of its own. The book's is then the one in a file of settings alone.
    if (std::ranges::count(assignments, "title", &Assignment::key) > 2)
        std::erase_if(assignments, [&](const Assignment& each) {
            const Place body = manuscript.bodies[each.place.file - files[0].file];
            return each.key == "title" && !trim(sources[body.file].text().substr(body.offset)).empty();
        });
    manuscript.settings = make_settings(assignments, flags, diagnostics);
    if (manuscript.settings.title.empty())
        manuscript.settings.title = trim(printable(name)).empty() ? "Untitled" : nfc(printable(name));
    return manuscript;
}

Book read_book(const Manuscript& manuscript, const Sources& sources, const ReadOptions& options,
               Diagnostics& diagnostics) {
    draft::Markdown markdown = draft::read_markdown(sources, manuscript.bodies, options.quotes,
                                                    manuscript.settings.sheet.has_value(), diagnostics);
    Book book = make_book(manuscript.settings, std::move(markdown.files), sources, options, diagnostics);
    hand_out(markdown.comments, book);
    return book;
}

Book make_book(Settings settings, std::vector<draft::Nodes> files, const Sources& sources, const ReadOptions& options,
               Diagnostics& diagnostics) {
    draft::Outline outline = draft::outline(std::move(settings), std::move(files), options, diagnostics);
    if (outline.sections.empty())
        throw Refusal{{Problem::no_sections, options.from_pandoc ? Place{} : Place{0}, "the book has no sections",
                       "begin each with a heading such as # cave, # 12 or # The Cave {#cave}; if they begin with typed "
                       "numbers, `tabook import` makes a book of it"}};
    const draft::HtmlContext html{sources, options.unsafe_html, diagnostics};
    outline.each([&](Passage&, Target, draft::PassageText& text) {
        read_html_inlines(text.title, html);
        read_html_blocks(text.body, html);
    });
    const auto read_rules = [&](draft::Outline& resolved, draft::LinkTargets& targets) {
        draft::read_game(resolved, targets, sources, diagnostics);
    };
    Book book = draft::resolve_links(std::move(outline), sources, options, read_rules, diagnostics);
    if (book.game && !diagnostics.has_errors()) {
        drop_dead_steps(book, diagnostics);
        book.game->program = compile_game(book, diagnostics);
        settle_returns(book, diagnostics);
        check_rules(book, diagnostics);
    }
    check_hidden_numbers(book, diagnostics);
    check_strays(book, sources, diagnostics);
    check_story(book, diagnostics);
    return book;
}

} // namespace tabook
