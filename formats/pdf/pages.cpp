#include "formats/pdf/pages.hpp"

#include "filter/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Opens a column's gaps a little, if that makes its last line meet the foot of the page.
void level_foot(std::span<PlacedStrip> column, const PageMeasures& page) {
    const double spare = page.text_height() - column.back().y - column.back().strip->height;
    double gaps = 0;
    for (const PlacedStrip& placed : column.subspan(1)) gaps += placed.strip->gap;
    if (spare <= 0 || spare > 0.7 * gaps || spare > 3 * page.leading) return;
    double shift = 0;
    for (PlacedStrip& placed : column.subspan(1)) placed.y += shift += spare * placed.strip->gap / gaps;
}

/// The first and last section with a line on the pages, as "12–17".
std::string range_of(std::span<const Page> spread) {
    const SetChapter* first = nullptr;
    const SetChapter* last = nullptr;
    for (const Page& page : spread)
        for (const PlacedStrip& placed : page.strips)
            if (placed.chapter->self.kind == Target::Kind::section)
                first = first != nullptr ? first : placed.chapter, last = placed.chapter;
    return first == nullptr ? "" : first == last ? first->label : cat(first->label, "–", last->label);
}

bool has_section(const Page& page) {
    return std::ranges::any_of(
        page.strips, [](const PlacedStrip& placed) { return placed.chapter->self.kind == Target::Kind::section; });
}

} // namespace

std::vector<Page> make_pages(const Layout& layout, bool right_to_left) {
    const PageMeasures& measures = layout.page;
    std::vector<Page> pages;
    Spot at;
    for (std::size_t c = 0; c < layout.chapters.size(); ++c) {
        const SetChapter& chapter = layout.chapters[c];
        const Galley& galley = layout.galleys[c];
        std::vector<Spot> tops;
        place(galley, layout.frame, at, &tops);
        for (std::size_t s = 0; s < tops.size(); ++s) {
            const std::size_t end = s + 1 < tops.size() ? chapter.slab_starts[s + 1] : chapter.strips.size();
            const Strip& first = chapter.strips[chapter.slab_starts[s]];
            if (first.height == 0 && first.fixtures.empty() && end == chapter.slab_starts[s] + 1)
                continue; // a bare page break
            pages.resize(std::max(pages.size(), static_cast<std::size_t>(tops[s].page)));
            Page& page = pages.back();
            page.numbered = chapter.self.kind != Target::Kind::outside;
            const int column = right_to_left && !galley.wide ? measures.columns - 1 - tops[s].column : tops[s].column;
            const double x = column * (measures.column_width() + measures.gutter);
            double y = tops[s].y / units_per_point;
            if (first.header && tops[s].y == galley.slabs[s].repeat)
                page.strips.push_back({first.header.get(), x, 0, &chapter});
            for (const Strip& strip : std::span(&first, end - chapter.slab_starts[s])) {
                if (&strip != &first) y += strip.gap;
                page.strips.push_back({&strip, x, y, &chapter});
                y += strip.height;
            }
        }
    }
    for (Page& page : pages)
        for (auto first = page.strips.begin(); first != page.strips.end() && page.numbered;) {
            const auto end =
                std::find_if(first, page.strips.end(), [&](const PlacedStrip& placed) { return placed.x != first->x; });
            level_foot({std::exchange(first, end), end}, measures);
        }
    return pages;
}

Strips make_furniture(const std::vector<Page>& pages, const Layout& layout, const Job& job, Compositor& compositor) {
    const Settings& settings = job.book.settings;
    const Column body = layout.column(true);
    const double em = body.em();
    Column title = body.scaled(0.85).aligned(Alignment::centre);
    title.look.font.small_caps = true;
    const auto digits = static_cast<double>(cat(std::ranges::max(job.numbers)).size());
    title.x = std::min((1.1 * digits + 1.3) * em, body.width / 3); // room for the range of sections
    title.width -= 2 * title.x;
    // A long title is set smaller, and one that is still too long for a line is left out.
    const double length =
        measure_paragraph(compositor, only(text_node(settings.title)), title, settings.place_of("title")).most;
    title = title.scaled(std::clamp(title.width / (length + 1), 0.75, 1.0));
    const Strips heads = set_paragraph(compositor, only(text_node(settings.title)), title, settings.place_of("title"));
    Column folio = body.scaled(0.75).aligned(Alignment::centre);
    folio.look.font.italic = true;

    Strips furniture(pages.size());
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const auto put = [&](const Strip& line, double baseline) {
            furniture[i].overlay(line, 0, baseline - line.baseline);
        };
        const auto line = [&](const std::string& words, const Column& column) {
            return set_paragraph(compositor, only(text_node(words)), column, {}).front();
        };
        const bool even = i % 2 == 1;
        std::vector<std::string> foot;
        if (settings.proof) foot.push_back(job.wording.text("proof"));
        if (pages[i].numbered && layout.page.bottom >= (foot_room + 0.5) * em)
            foot.push_back(job.wording.fill("page-number", {{"number", cat(i + 1)}}));
        if (!foot.empty())
            put(line(join(foot, " · "), folio),
                body.height + std::min((foot_room - 0.25) * em, layout.page.bottom - 0.25 * em));
        if (!pages[i].numbered || layout.page.top < (head_room + 0.5) * em) continue;
        const double baseline = (0.8 - head_room) * em;
        const PlacedStrip& top = pages[i].strips.front();
        if (heads.size() == 1 && (has_section(pages[i]) || !top.opens_chapter())) put(heads[0], baseline);
        if (!has_section(pages[i])) continue;
        Column corner = body.aligned(even != compositor.right_to_left() ? Alignment::left : Alignment::right);
        corner.look.font.bold = true;
        const std::size_t left = even ? i : std::max<std::size_t>(i, 1) - 1;
        put(line(range_of(std::span(pages).subspan(left, std::min<std::size_t>(2, pages.size() - left))), corner),
            baseline);
    }
    return furniture;
}

} // namespace tabook
