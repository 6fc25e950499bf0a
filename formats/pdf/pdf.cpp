#include "formats/pdf/pdf.hpp"

#include "filter/text.hpp"
#include "formats/pdf/pages.hpp"
#include "formats/pdf/painter.hpp"
#include "formats/pdf/press.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The cover and its blank back, so that the spreads stay as they are in print.
void paint_cover(const Job& job, const PageMeasures& page, Painter& painter) {
    const std::size_t asset = job.book.cover.value();
    const Room size = image_size({.width = {100, true}, .asset = asset}, job.book, {page.width, page.height});
    const Box box{(page.width - size.width) / 2, (page.height - size.height) / 2, size.width, size.height};
    painter.paint({.fixtures = {{Fixture::Picture{asset, {}}, box}}}, 0, 0);
    painter.end_page(job.wording.text("cover"));
    painter.end_page("ii");
}

/// Matter by its titles, and sections by ranges of numbers, which give nothing away.
void add_outline(const Job& job, const Layout& layout, Painter& painter) {
    std::vector<Listed> chapters;
    for (const SetChapter& chapter : layout.chapters)
        if (chapter.self.kind != Target::Kind::outside) chapters.push_back({chapter.self, chapter.label});
    for (const Listed& entry : table_of_contents(chapters, job))
        painter.add_outline_entry(entry.text, id_of(entry.target, job.numbers));
}

} // namespace

std::string make_pdf(const Job& job, const Layout& layout, Compositor& compositor) {
    const bool press = job.book.settings.press;
    const bool mirrored = compositor.right_to_left();
    const double bleed = press ? job.book.settings.bleed : 0;
    const PageMeasures& measures = layout.page;
    std::vector<Page> pages = make_pages(layout, mirrored);
    if (press) pages.resize(static_cast<std::size_t>(press_page_count(static_cast<int>(pages.size()))));
    const Strips furniture = make_furniture(pages, layout, job, compositor);
    const double inside = press ? press_inside_margin(measures, pages.size(), job) : measures.inside;

    Painter painter(job, measures.width + 2 * bleed, measures.height + 2 * bleed, press);
    if (job.book.cover && !press && !job.book.settings.proof) paint_cover(job, measures, painter);
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const bool spine_on_left = (i % 2 == 0) != mirrored;
        const double x = bleed + (spine_on_left ? inside : measures.width - inside - measures.text_width());
        const double y = bleed + measures.top;
        for (const PlacedStrip& placed : pages[i].strips) {
            if (placed.opens_chapter() && placed.chapter->self.kind != Target::Kind::outside)
                painter.add_destination(id_of(placed.chapter->self, job.numbers), x + placed.x, y + placed.y);
            painter.paint(*placed.strip, x + placed.x, y + placed.y);
        }
        painter.paint(furniture[i], x, y);
        painter.end_page(cat(i + 1));
    }
    add_outline(job, layout, painter);
    std::string pdf = std::move(painter).finish();
    return press ? finish_for_press(pdf, measures, bleed) : pdf;
}

} // namespace tabook
