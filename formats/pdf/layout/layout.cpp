#include "formats/pdf/layout/layout.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/pdf/layout/headings.hpp"
#include "formats/pdf/layout/title_pages.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using Start = Galley::Start;

int units(double points) { return static_cast<int>(std::lround(points * units_per_point)); }

/// The page of each chapter and anchor, by what links call it.
using PageNumbers = std::map<std::string, int>;

PageNumbers pages_of(const Layout& layout, const Numbers& numbers) {
    PageNumbers pages;
    Spot at;
    for (std::size_t i = 0; i < layout.chapters.size(); ++i) {
        const SetChapter& chapter = layout.chapters[i];
        std::vector<Spot> tops;
        const int first = place(layout.galleys[i], layout.frame, at, &tops).first;
        if (chapter.self.kind != Target::Kind::outside) pages[id_of(chapter.self, numbers)] = first;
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
        : job_(job), settings_(job.book.settings), compositor_(compositor), page_(measure_page(settings_)),
          document_(document), pages_(std::move(pages)) {}

    Layout run() {
        layout_.frame = {units(page_.text_height()), page_.columns};
        std::vector<Chapter> chapters = compose(job_, Edition::print);
        for (Chapter& chapter : chapters) add_page_numbers(chapter.body);
        add_title_pages(chapters);
        bool first = true;
        bool after_section = false;
        bool in_story = false;
        for (Chapter& chapter : chapters) {
            const bool section = chapter.is_section();
            // A run of sections begins with an empty galley, so that any section can come first.
            if (section && !after_section) add({}, {}, in_story ? Start::page : Start::right_page, true);
            const bool fresh_page = section ? settings_.page.section_pages
                                            : after_section || is_sheet(chapter) || (in_story && is_major(chapter));
            add_chapter(std::move(chapter), first && !section ? Start::right_page
                                            : fresh_page      ? Start::page
                                                              : Start::flow);
            first = false;
            after_section = section;
            in_story = in_story || section;
        }
        return std::move(layout_);
    }

    /// Whether the text gives the number of some page.
    [[nodiscard]] bool names_pages() const { return names_pages_; }

  private:
    [[nodiscard]] bool is_major(const Chapter& chapter) const {
        return chapter.self.kind == Target::Kind::appendix || job_.book.is_back(job_.book.matter[chapter.self.index]);
    }

    static bool is_sheet(const Chapter& chapter) {
        return chapter.self.kind == Target::Kind::appendix && chapter.self.index == sheet;
    }

    /// For one chapter.
    Column new_column(bool wide) {
        Column column = body_column(page_, wide);
        column.look.tag = document_;
        return column.tagged(compositor_, {"Sect"});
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
            if (!strips.empty()) add({.self = self, .quiet = true}, std::move(strips), start, true);
        };
        if (settings_.look.half_title) add_page({}, pages.half_title(new_column(true)), Start::right_page);
        add_page({}, pages.title(new_column(true)), Start::right_page);
        Chapter imprint = take_matter(chapters, "copyright");
        push_all(imprint.body, imprint_of(job_, Edition::print));
        add_page(imprint.self, pages.imprint(imprint.body, new_column(true)), Start::page);
        if (const Chapter dedication = take_matter(chapters, "dedication");
            dedication.self.kind == Target::Kind::matter)
            add_page(dedication.self, pages.dedication(dedication.body, new_column(true)), Start::right_page);
        if (settings_.look.contents)
            add_page({}, pages.contents(contents(chapters), new_column(true)), Start::right_page);
    }

    /// The matter by its titles, and each run of sections as one range.
    std::vector<std::pair<Listed, int>> contents(const std::vector<Chapter>& chapters) {
        std::vector<std::pair<Listed, int>> entries;
        for (auto first = chapters.begin(), last = first; first != chapters.end(); first = ++last) {
            while (first->is_section() && last + 1 != chapters.end() && last[1].is_section()) ++last;
            const std::string words = !first->is_section() ? plain_text(first->title)
                                      : first == last      ? first->label
                                                           : cat(first->label, "–", last->label);
            if (!words.empty()) entries.push_back({{first->self, words}, page_of(first->self)});
        }
        return entries;
    }

    void add_chapter(Chapter chapter, Start start) {
        const std::vector<Nodes> notes = take_notes(chapter);
        const Column column = new_column(!chapter.is_section());
        Flow flow(compositor_);
        if (chapter.is_section()) {
            add_section_heading(compositor_, chapter, column, flow);
            flow.open_section();
        } else if (!chapter.title.empty()) {
            if (start != Start::flow && !is_sheet(chapter))
                flow.add({.height = std::min(2 * column.leading, column.height / 12)});
            flow.skip(start == Start::flow ? 2 * column.leading : 0);
            add_matter_heading(compositor_, chapter.title, chapter.place, column, flow);
        }
        const std::size_t heading = flow.size();
        flow.add_blocks(chapter.body, column);
        if (!notes.empty()) {
            flow.add_rule(column.aligned(Alignment::start), 4 * column.em(), column.leading);
            flow.keep_from(std::max<std::size_t>(flow.size(), 2) - 2,
                           true); // the first note stays with the end of the text
        }
        for (std::size_t i = 0; i < notes.size(); ++i)
            flow.add_hanging(cat(i + 1), notes[i], column.scaled(0.85).tagged(compositor_, {"Note"}),
                             column.em() * (0.8 + 0.45 * static_cast<double>(cat(notes.size()).size())), chapter.place);

        std::optional<Fixture> plate = flow.facing_plate();
        Strips strips = std::move(flow).finish();
        // A heading stays with its first two lines; a picture counts for both.
        const bool picture = heading < strips.size() && strips[heading].height > 2 * column.leading;
        // The more that a section wishes to begin a page, the more of its lines must fit where it begins.
        const auto wish = static_cast<std::size_t>(chapter.is_section() ? 3 * settings_.page.page_breaks : 0);
        for (std::size_t i = 0; i < std::min(heading + (picture ? 0 : 1) + wish, strips.size()); ++i)
            strips[i].keep = true;
        add({chapter.self, chapter.is_section() ? chapter.label : plain_text(chapter.title), {}, {}, std::move(plate)},
            std::move(strips), start, !chapter.is_section());
    }

    /// Gathers the strips that must stay together into slabs, as far as a column can hold them.
    void add(SetChapter chapter, Strips strips, Start start, bool wide) {
        Galley galley{.start = start, .wide = wide, .plate = chapter.plate.has_value()};
        for (std::size_t i = 0; i < strips.size();) {
            const Strip& first = strips[i];
            Slab slab{units(first.height), units(first.gap), first.header ? units(first.header->height) : 0,
                      first.new_page};
            chapter.slab_starts.push_back(i);
            for (++i; i < strips.size() && strips[i - 1].keep && !strips[i].new_page; ++i) {
                const int more = units(strips[i].gap) + units(strips[i].height);
                if (slab.repeat + slab.height + more > layout_.frame.height) break;
                slab.height += more;
            }
            galley.add(slab);
        }
        chapter.strips = std::move(strips);
        layout_.chapters.push_back(std::move(chapter));
        layout_.galleys.push_back(std::move(galley));
    }

    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
    PageMeasures page_;
    const Tag* document_;
    PageNumbers pages_;
    bool names_pages_ = false;
    Layout layout_;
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
    return setter.names_pages() ? BookSetter(job, compositor, document, pages_of(layout, job.numbers)).run()
                                : std::move(layout);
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
