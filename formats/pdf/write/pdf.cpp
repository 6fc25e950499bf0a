#include "formats/pdf/write/pdf.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/layout/pages.hpp"
#include "formats/pdf/write/painter.hpp"
#include "formats/pdf/write/press.hpp"

#include <future>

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

double bleed_of(const Job& job) { return job.book.settings.press ? job.book.settings.bleed : 0; }

void paint_pages(const std::vector<Page>& pages, const Job& job, const PageMeasures& measures, double inside,
                 Painter& painter) {
    for (const Page& page : pages) {
        const bool spine_on_left = (page.number % 2 == 1) != job.wording.right_to_left();
        const double x = bleed_of(job) + (spine_on_left ? inside : measures.width - inside - measures.text_width());
        const double y = bleed_of(job) + measures.top;
        for (const PlacedStrip& placed : page.strips) {
            if (placed.opens_chapter() && placed.chapter->self.kind != Target::Kind::outside)
                painter.add_destination(id_of(placed.chapter->self, job.numbers), x + placed.x, y + placed.y);
            painter.paint(*placed.strip, x + placed.x, y + placed.y);
        }
        painter.paint(page.furniture, x, y);
        painter.end_page(cat(page.number));
    }
}

} // namespace

Pdf make_pdf(const Job& job) {
    const Settings& settings = job.book.settings;
    const PageMeasures measures = measure_page(settings);
    Compositor compositor(job);
    Painter painter(job, measures.width + 2 * bleed_of(job), measures.height + 2 * bleed_of(job), settings.press);
    if (job.book.cover && !settings.press && !settings.proof) paint_cover(job, measures, painter);
    PageMaker pages(job, compositor);

    // Cairo takes longer to paint than we take to lay out, so it works on another thread through the pages that are
    // whole. The press must wait for all of them, as their count sets the margin.
    Layout layout;
    std::future<void> painting; // after all that it uses, so that a failure waits for it before those go
    const auto wait_for_painter = [&] {
        if (painting.valid()) painting.get();
    };
    lay_out(job, compositor, layout, [&] {
        pages.add(layout.chapters.back(), layout.galleys.back(), layout.frame);
        if (settings.press ||
            (painting.valid() && painting.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
            return;
        wait_for_painter();
        if (std::vector<Page> whole = pages.take(false); !whole.empty())
            painting = std::async(std::launch::async, [&, whole = std::move(whole)] {
                paint_pages(whole, job, measures, measures.inside, painter);
            });
    });
    const std::vector<Page> rest = pages.take(true);
    wait_for_painter();
    paint_pages(rest, job, measures, settings.press ? press_inside_margin(measures, rest.size(), job) : measures.inside,
                painter);
    add_outline(job, layout, painter);
    std::string pdf = std::move(painter).finish();
    return {settings.press ? finish_for_press(pdf, measures, settings.bleed) : std::move(pdf), measured(layout)};
}

} // namespace tabook
