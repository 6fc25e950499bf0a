#include "formats/pdf/write/pdf.hpp"

#include "formats/pdf/layout/cover.hpp"
#include "formats/pdf/layout/interior.hpp"
#include "formats/pdf/write/writer.hpp"

namespace tabook {

Pdf make_pdf(const Job& job) {
    const Settings& settings = job.book.settings;
    Compositor compositor(job);
    Tags& tags = compositor.tags();
    const Tag* all = settings.press || settings.printing.booklet ? nullptr : tags.begin();
    const Tag* cover = tags.add({.role = "Figure", .parent = all, .description = job.wording.text("cover")});
    const Layout layout = lay_out(job, compositor, all);
    const std::vector<Page> pages = make_pages(job, compositor, layout);
    return {write_pdf(job, interior_of(job, layout, pages, cover), tags), measured(layout)};
}

Cover make_cover(const Job& job) {
    const Settings& settings = job.book.settings;
    Compositor compositor(job);
    const Layout layout = lay_out(job, compositor);
    Cursor end;
    for (const Galley& galley : layout.galleys) place(galley, layout.frame, end);
    const int pages = press_page_count(end.pages(), settings);
    check_binding(pages, settings, job.diagnostics);
    return {write_pdf(job, cover_of(job, compositor, pages), compositor.tags()), pages, spine_width(pages, settings)};
}

} // namespace tabook
