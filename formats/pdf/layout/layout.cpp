#include "formats/pdf/layout/layout.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/pdf/layout/chapter_setter.hpp"
#include "formats/pdf/layout/title_pages.hpp"
#include "shuffler/ease.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Start = Galley::Start;

/// The page of each chapter and anchor, by what links call it.
using PageNumbers = std::map<std::string, int>;

PageNumbers pages_of(const Layout& layout, const Job& job) {
    PageNumbers pages;
    const std::vector<PlacedChapter> placed = paginate(layout, job.book);
    for (std::size_t i = 0; i < layout.chapters.size(); ++i) {
        const SetChapter& chapter = layout.chapters[i];
        const std::vector<Spot>& tops = placed[i].tops;
        if (chapter.self.kind != Target::Kind::outside) pages[id_of(chapter.self, job.numbers)] = placed[i].pages.first;
        for (std::size_t strip = 0; strip < chapter.strips.size(); ++strip)
            for (const Fixture& fixture : chapter.strips[strip].fixtures)
                if (const auto* anchor = std::get_if<Anchor>(&fixture.kind))
                    pages[anchor_id(anchor->number)] =
                        tops.begin()[std::ranges::upper_bound(chapter.slab_starts, strip) -
                                     chapter.slab_starts.begin() - 1]
                            .page;
    }
    return pages;
}

class BookSetter {
  public:
    BookSetter(const Job& job, Compositor& compositor, const Tag* document, PageNumbers pages = {})
        : job_(job), settings_(job.book.settings), compositor_(compositor), setter_(compositor, document),
          pages_(std::move(pages)) {}

    Layout run() {
        std::vector<Chapter> chapters = compose(job_, Edition::print);
        for (Chapter& chapter : chapters) add_page_numbers(chapter.body);
        add_title_pages(chapters);
        const auto first_section = std::ranges::find_if(chapters, &Chapter::is_section);
        for (auto chapter = chapters.begin(); chapter != chapters.end(); ++chapter)
            add_chapter(*chapter, chapter == chapters.begin() ? nullptr : &chapter[-1], chapter > first_section);
        return std::move(setter_).finish();
    }

    /// Whether the text gives the number of some page.
    [[nodiscard]] bool names_pages() const { return names_pages_; }

  private:
    [[nodiscard]] bool is_major(const Chapter& chapter) const {
        return chapter.self.kind == Target::Kind::appendix || job_.book.is_back(job_.book.matter[chapter.self.index]);
    }

    void add_chapter(Chapter& chapter, const Chapter* previous, bool in_story) {
        const bool after_section = previous != nullptr && previous->is_section();
        if (chapter.is_section()) {
            // A run of sections begins with an empty galley, so that any section can come first.
            if (!after_section) setter_.add_strips({}, {}, in_story ? Start::page : Start::right_page, true);
            return setter_.add(chapter, settings_.page.section_pages ? Start::page : Start::flow);
        }
        const bool fresh_page = after_section || chapter.is_sheet() || (in_story && is_major(chapter));
        setter_.add(chapter, previous == nullptr ? Start::right_page : fresh_page ? Start::page : Start::flow);
    }

    int page_of(const Target& target) {
        names_pages_ = true;
        return pages_[fragment_of(target, job_.numbers)];
    }

    void add_page_numbers(Nodes& nodes) {
        constexpr std::size_t digits = 3;
        walk(nodes, [&](Node& node) {
            const auto* link = node.as<Link>();
            if (link == nullptr || link->target.kind != Target::Kind::matter ||
                !(settings_.look.page_links || has_class(link->attributes, "page")))
                return;
            push(node.children, text_node(" ("));
            push_all(
                node.children,
                job_.wording.nodes("page-number", {{"number", only({Numeral{cat(page_of(link->target)), digits}})}}));
            push(node.children, text_node(")"));
        });
    }

    /// Takes the first matter of a kind out of the chapters, unless it has footnotes.
    static Chapter take_matter(std::vector<Chapter>& chapters, std::string_view kind) {
        const auto is_wanted = [&](Chapter& chapter) { return chapter.is_matter(kind) && !has_notes(chapter.body); };
        const auto found = std::ranges::find_if(chapters, is_wanted);
        if (found == chapters.end()) return {};
        Chapter taken = std::move(*found);
        chapters.erase(found);
        return taken;
    }

    static bool has_notes(const Nodes& nodes) {
        return std::ranges::any_of(nodes, [](const Node& node) { return node.is<Note>() || has_notes(node.children); });
    }

    void add_title_pages(std::vector<Chapter>& chapters) {
        const TitlePages pages(job_, compositor_);
        const auto add_page = [&](Target self, Strips strips, Start start) {
            if (!strips.empty()) setter_.add_strips({.self = self, .quiet = true}, std::move(strips), start, true);
        };
        if (settings_.look.half_title) add_page({}, pages.half_title(setter_.new_column(true)), Start::right_page);
        add_page({}, pages.title(setter_.new_column(true)), Start::right_page);
        Chapter imprint = take_matter(chapters, "copyright");
        push_all(imprint.body, imprint_of(job_, Edition::print));
        add_page(imprint.self, pages.imprint(imprint.body, setter_.new_column(true)), Start::page);
        if (const Chapter dedication = take_matter(chapters, "dedication");
            dedication.self.kind == Target::Kind::matter)
            add_page(dedication.self, pages.dedication(dedication.body, setter_.new_column(true)), Start::right_page);
        if (settings_.look.contents)
            add_page({}, pages.contents(contents(chapters), setter_.new_column(true)), Start::right_page);
    }

    /// The matter by its titles, and each run of sections as one range.
    std::vector<std::pair<Listed, int>> contents(const std::vector<Chapter>& chapters) {
        std::vector<std::pair<Listed, int>> entries;
        for (auto first = chapters.begin(), last = first; first != chapters.end(); first = ++last) {
            while (first->is_section() && last + 1 != chapters.end() && last[1].is_section()) ++last;
            const std::string words = first == last ? first->listed_name() : cat(first->label, "–", last->label);
            if (!words.empty()) entries.push_back({{first->self, words}, page_of(first->self)});
        }
        return entries;
    }

    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
    ChapterSetter setter_;
    PageNumbers pages_;
    bool names_pages_ = false;
};

} // namespace

Column body_column(const PageMeasures& page, bool wide) {
    return {.width = wide ? page.text_width() : page.column_width(),
            .height = page.text_height(),
            .leading = page.leading,
            .look = {.size = page.font_size}};
}

Layout lay_out(const Job& job, Compositor& compositor, const Tag* document) {
    BookSetter setter(job, compositor, document);
    Layout layout = setter.run();
    // Room is reserved for the numbers of pages, so filling them in moves no line.
    return setter.names_pages() ? BookSetter(job, compositor, document, pages_of(layout, job)).run()
                                : std::move(layout);
}

Relations relations_of(const Book& book) {
    Relations::Lists apart;
    for (const Section& section : book.sections) apart.push_back(section.apart);
    return {graph_of(book, Edition::print), apart};
}

std::vector<PlacedChapter> paginate(const Layout& layout, const Book& book) {
    std::vector<Turn> turns;
    for (std::size_t i = 0; i < layout.chapters.size(); ++i) {
        turns.push_back({&layout.galleys[i], layout.frame});
        if (const Target& self = layout.chapters[i].self; self.kind == Target::Kind::section)
            turns.back().section = self.index;
    }
    ease_gaps(turns, relations_of(book));
    std::vector<PlacedChapter> placed;
    std::vector<Spot> tops;
    Cursor at;
    for (const Turn& turn : turns) placed.push_back({place(*turn.galley, turn.frame, at, &tops), {}, at.plate});
    auto top = tops.begin();
    for (std::size_t i = 0; i < placed.size(); ++i) {
        const auto first = std::exchange(top, top + std::ssize(layout.galleys[i].slabs));
        placed[i].tops.assign(first, top);
    }
    return placed;
}

MeasuredBook measured(const Layout& layout) {
    MeasuredBook book{layout.frame, {}, {{}}};
    for (std::size_t i = 0; i < layout.chapters.size(); ++i) {
        const Target& self = layout.chapters[i].self;
        if (self.kind != Target::Kind::section) {
            book.between.back().push_back(layout.galleys[i]);
            continue;
        }
        book.sections.resize(std::max(book.sections.size(), self.index + 1));
        book.sections[self.index] = layout.galleys[i];
        book.between.emplace_back();
    }
    return book;
}

} // namespace tabook
