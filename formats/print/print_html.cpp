#include "formats/print/print_html.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/html/render.hpp"
#include "formats/page/measures.hpp"

namespace tabook {
namespace {

/// `text` as a CSS string that can end neither itself nor its style element.
std::string css_string(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) out += contains("\"\\<>&\n", {&c, 1}) ? cat('\\', hex({&c, 1}), ' ') : std::string(1, c);
    return out + '"';
}

Values page_values(const Job& job) {
    const PageSettings& given = job.book.settings.page;
    const PageMeasures page = measure_page(job.book.settings);
    const auto points = [](double length) { return decimal(length) + "pt"; };
    const std::string phrase = job.wording.text("page-number");
    const std::size_t slot = std::min(phrase.find("{number}"), phrase.size());
    return {
        {"width", points(page.width)},
        {"height", points(page.height)},
        {"top", points(page.top)},
        {"bottom", points(page.bottom)},
        {"inside", points(page.inside)},
        {"outside", points(page.outside)},
        {"text-width", points(page.text_width())},
        {"text-height", points(page.text_height())},
        {"font-size", points(page.font_size)},
        {"leading", points(page.leading)},
        {"gutter", points(page.gutter)},
        {"two-columns", page.columns == 2},
        {"section-pages", given.section_pages},
        {"font", css_string(given.font)},
        {"code-font", css_string(given.code_font)},
        {"running-title", css_string(job.book.settings.proof ? job.wording.text("proof") : job.book.settings.title)},
        {"before-folio", css_string(phrase.substr(0, slot))},
        {"after-folio", css_string(replace_all(phrase.substr(slot), "{number}", ""))}};
}

} // namespace

std::string make_print_html(const Job& job) {
    HtmlStyle style;
    style.top_heading = 2;
    style.href = [&](const Target& target) { return '#' + fragment_of(target, job.numbers); };
    style.image = [&](std::size_t asset) { return data_url(job.book.assets[asset]); };
    Renderer render(job.theme, book_values(job));

    // Runs of sections are set apart from the matter, as only they may stand in columns.
    std::string content;
    std::string sections;
    const auto end_run = [&] {
        if (!sections.empty()) content += render("print/sections.html", {{"content", std::exchange(sections, {})}});
    };
    for (Chapter& chapter : compose(job, Edition::print)) {
        std::string& out = chapter.is_section() ? sections : content;
        if (!chapter.is_section()) end_run();
        out += render("print/chapter.html", chapter_values(std::move(chapter), job, style));
    }
    end_run();
    const std::string css = replace_all(
        job.theme.style_sheet(cat(job.game_style(), render("print/style.css", page_values(job))), style.image), "</",
        "<\\/");
    return render("print/book.html", {{"css", css}, {"content", std::move(content)}});
}

} // namespace tabook
