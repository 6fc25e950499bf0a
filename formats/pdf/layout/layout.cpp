#include "formats/pdf/layout/layout.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/layout/blocks.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using Start = Galley::Start;

int units(double points) { return static_cast<int>(std::lround(points * units_per_point)); }

Nodes text(const std::string& words) { return only(text_node(words)); }

Column with_font(Column column, FontStyle font) {
    column.look.font = font;
    return column;
}

class BookSetter {
  public:
    BookSetter(const Job& job, Compositor& compositor, Layout& layout, const std::function<void()>& on_chapter)
        : job_(job), settings_(job.book.settings), compositor_(compositor), on_chapter_(on_chapter),
          page_(measure_page(settings_)), layout_(layout) {}

    void run() {
        layout_.frame = {units(page_.text_height()), page_.columns};
        add_title_page();
        add_imprint();
        bool first = true;
        bool after_section = false;
        bool in_story = false;
        for (Chapter& chapter : compose(job_, Edition::print)) {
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
    }

  private:
    [[nodiscard]] bool is_major(const Chapter& chapter) const {
        return chapter.self.kind == Target::Kind::appendix || job_.book.is_back(job_.book.matter[chapter.self.index]);
    }

    static bool is_sheet(const Chapter& chapter) {
        return chapter.self.kind == Target::Kind::appendix && chapter.self.index == sheet;
    }

    void add_title_page() {
        const Column column = body_column(page_, true).aligned(Alignment::centre);
        const auto line = [&](Flow& flow, const std::string& words, const char* setting, const Column& type,
                              double space) {
            flow.skip(space * column.leading);
            if (!words.empty()) flow.add_text(text(words), type, settings_.place_of(setting));
        };
        Flow flow(compositor_);
        flow.add({.height = 0.2 * column.height});
        Column large = column.scaled(std::min(2.6, column.width / column.em() / 11));
        const double longest =
            measure_paragraph(compositor_, text(settings_.title), large, settings_.place_of("title")).least;
        if (longest > 0.9 * large.width) large = large.scaled(std::max(0.9 * large.width / longest, 0.5));
        large.leading = 1.15 * large.em();
        line(flow, settings_.title, "title", large, 0);
        line(flow, settings_.subtitle, "subtitle", with_font(column.scaled(1.25), {.italic = true}), 0.6);
        flow.add_rule(column, 4 * column.em(), std::min(5 * column.leading, column.height / 6));
        for (const std::string& author : settings_.authors)
            line(flow, author, "author", with_font(column.scaled(1.25), {.small_caps = true}), 0);
        line(flow, settings_.publisher, "publisher", with_font(column.scaled(0.9), {.small_caps = true}),
             0.3 * column.height / column.leading);
        add({}, std::move(flow).finish(), Start::right_page, true);
    }

    /// The back of the title page.
    void add_imprint() {
        const Column column = body_column(page_, true).scaled(0.85).aligned(Alignment::centre);
        const std::string& id = settings_.identifier;
        const std::string isbn = ascii_lower(id).starts_with("urn:isbn:") ? "ISBN " + id.substr(9)
                                 : id.starts_with("ISBN")                 ? id
                                                                          : "";
        Flow flow(compositor_);
        for (const auto& [setting, words] : Pairs{{"rights", settings_.rights}, {"identifier", isbn}})
            if (!words.empty()) flow.add_text(text(words), column, settings_.place_of(setting));
        Strips strips = std::move(flow).finish();
        if (strips.empty()) return;
        strips.insert(strips.begin(), {.height = std::max(0.0, column.height - stacked(strips).height - 1)});
        add({}, std::move(strips), Start::page, true);
    }

    /// The number and its first line of marks share a box of fixed height, so that moving marks seldom moves pages.
    void add_section_heading(const Chapter& chapter, const Column& column, Flow& flow) {
        const Column centred = column.aligned(Alignment::centre);
        const Strip number = stacked(set_paragraph(compositor_, text(chapter.label),
                                                   with_font(centred.scaled(1.25), {.bold = true}), chapter.place));
        Strips marks;
        if (!chapter.marks.empty())
            marks = set_paragraph(compositor_, chapter.marks, with_font(centred.scaled(0.8), {.italic = true}),
                                  chapter.place);
        Strip box{.height = 0.75 * column.leading + number.height};
        box.overlay(number, 0,
                    marks.empty() ? column.leading * (chapter.title.empty() ? 0.5 : 0.75) : -0.1 * column.leading);
        if (!marks.empty()) box.overlay(marks.front(), 0, number.height - 0.15 * column.leading);
        flow.skip(column.leading);
        flow.add(std::move(box));
        for (std::size_t i = 1; i < marks.size(); ++i) flow.add(std::move(marks[i]));
        if (chapter.title.empty()) return;
        flow.add_text(chapter.title, with_font(centred, {.small_caps = true}), chapter.place);
        flow.skip(column.leading / 2);
    }

    void add_chapter(Chapter chapter, Start start) {
        const std::vector<Nodes> notes = take_notes(chapter);
        const Column column = body_column(page_, !chapter.is_section());
        Flow flow(compositor_);
        if (chapter.is_section()) {
            add_section_heading(chapter, column, flow);
        } else if (!chapter.title.empty()) {
            if (start != Start::flow && !is_sheet(chapter))
                flow.add({.height = std::min(2 * column.leading, column.height / 12)});
            flow.skip(start == Start::flow ? 2 * column.leading : 0);
            flow.add_text(chapter.title, column.scaled(1.5).aligned(Alignment::centre), chapter.place);
            flow.skip(column.leading);
        }
        const std::size_t heading = flow.size();
        flow.add_blocks(chapter.body, column);
        if (!notes.empty()) {
            flow.add_rule(column.aligned(Alignment::start), 4 * column.em(), column.leading);
            flow.keep_from(std::max<std::size_t>(flow.size(), 2) - 2,
                           true); // the first note stays with the end of the text
        }
        for (std::size_t i = 0; i < notes.size(); ++i)
            flow.add_hanging(cat(i + 1), notes[i], column.scaled(0.85),
                             column.em() * (0.8 + 0.45 * static_cast<double>(cat(notes.size()).size())), chapter.place);

        Strips strips = std::move(flow).finish();
        // A heading stays with its first two lines; a picture counts for both.
        const bool picture = heading < strips.size() && strips[heading].height > 2 * column.leading;
        // The more that a section wishes to begin a page, the more of its lines must fit where it begins.
        const auto wish = static_cast<std::size_t>(chapter.is_section() ? 3 * settings_.page.page_breaks : 0);
        for (std::size_t i = 0; i < std::min(heading + (picture ? 0 : 1) + wish, strips.size()); ++i)
            strips[i].keep = true;
        add({chapter.self, chapter.is_section() ? chapter.label : plain_text(chapter.title)}, std::move(strips), start,
            !chapter.is_section());
    }

    /// Gathers the strips that must stay together into slabs, as far as a column can hold them.
    void add(SetChapter chapter, Strips strips, Start start, bool wide) {
        Galley galley{.start = start, .wide = wide};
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
        on_chapter_();
    }

    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
    const std::function<void()>& on_chapter_;
    PageMeasures page_;
    Layout& layout_;
};

} // namespace

Column body_column(const PageMeasures& page, bool wide) {
    return {.width = wide ? page.text_width() : page.column_width(),
            .height = page.text_height(),
            .leading = page.leading,
            .look = {.size = page.font_size}};
}

void lay_out(const Job& job, Compositor& compositor, Layout& layout, const std::function<void()>& on_chapter) {
    BookSetter(job, compositor, layout, on_chapter).run();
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
