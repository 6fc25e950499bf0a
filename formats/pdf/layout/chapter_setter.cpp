#include "formats/pdf/layout/chapter_setter.hpp"

#include "filter/base/text.hpp"
#include "filter/model/placing.hpp"
#include "formats/pdf/layout/headings.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using Start = Galley::Start;

int units(double points) { return static_cast<int>(std::lround(points * units_per_point)); }

} // namespace

ChapterSetter::ChapterSetter(Compositor& compositor, const Tag* document)
    : compositor_(compositor), page_(measure_page(compositor.book().settings)),
      document_(document), layout_{{units(page_.text_height()), page_.columns, false, units(page_.leading)}} {}

Column ChapterSetter::new_column(bool wide) {
    Column column = body_column(page_, wide);
    column.look.tag = document_;
    return column.tagged(compositor_, {"Sect"});
}

void ChapterSetter::add(Chapter& chapter, Start start) {
    const std::vector<Nodes> notes = take_notes(chapter);
    const Column column = new_column(!chapter.is_section());
    Flow flow(compositor_);
    bool opens_across = false; // with a picture across the page, so that its number stands over that
    if (chapter.is_section()) {
        Column page = column;
        page.width = page_.text_width();
        opens_across =
            page_.columns > 1 && !chapter.body.empty() && placing_of(chapter.body[0]) == Image::Placing::across;
        add_section_heading(compositor_, chapter, opens_across ? page : column, flow);
        flow.allow_spans(column, page);
        flow.open_section();
    } else if (!chapter.title.empty()) {
        if (start != Start::flow && !chapter.is_sheet())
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
    const auto wish =
        static_cast<std::size_t>(chapter.is_section() ? 3 * compositor_.book().settings.page.page_breaks : 0);
    for (std::size_t i = 0; i < std::min(heading + (picture ? 0 : 1) + wish, strips.size()); ++i) {
        strips[i].keep = true;
        if (opens_across && i < heading) strips[i].spans = true;
    }
    add_strips({chapter.self, chapter.listed_name(), {}, {}, std::move(plate)}, std::move(strips), start,
               !chapter.is_section());
}

void ChapterSetter::add_strips(SetChapter chapter, Strips strips, Start start, bool wide) {
    Galley galley{.start = start,
                  .wide = wide,
                  .plate = chapter.plate.has_value(),
                  .more_plates =
                      std::ranges::any_of(strips, [](const Strip& strip) { return strip.plate() != nullptr; })};
    for (std::size_t i = 0; i < strips.size();) {
        const Strip& first = strips[i];
        Slab slab{units(first.height), units(first.gap), first.header ? units(first.header->height) : 0, first.new_page,
                  first.spans};
        chapter.slab_starts.push_back(i);
        for (++i; i < strips.size() && strips[i - 1].keep && !strips[i].new_page; ++i) {
            const int more = units(strips[i].gap) + units(strips[i].height);
            if (slab.repeat + slab.height + more > layout_.frame.height || (slab.spans && !strips[i].spans)) break;
            slab.height += more;
            slab.spans = strips[i].spans;
        }
        layout_.frame.spanned = layout_.frame.spanned || slab.spans;
        galley.slabs.push_back(slab);
    }
    chapter.strips = std::move(strips);
    layout_.chapters.push_back(std::move(chapter));
    layout_.galleys.push_back(std::move(galley));
}

} // namespace tabook
