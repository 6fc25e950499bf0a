#include "formats/print/print_html.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/html/look.hpp"
#include "formats/html/render.hpp"
#include "formats/images/convert.hpp"
#include "formats/page/measures.hpp"

namespace tabook {
namespace {

/// The two words before a section's number stay on its line.
void keep_with_numbers(Nodes& nodes) {
    const auto begins_with_number = [](const Node* node) {
        while (!node->children.empty() && !is_block(*node)) node = node->children.data();
        return node->is<Numeral>();
    };
    for (Node& node : std::exchange(nodes, {})) {
        auto* text = nodes.empty() || !begins_with_number(&node) ? nullptr : nodes.back().as<Text>();
        if (const auto words = text != nullptr ? split_words(text->text) : std::vector<std::string_view>();
            !words.empty()) {
            const auto start =
                static_cast<std::size_t>(words[std::max<std::size_t>(words.size(), 2) - 2].data() - text->text.data());
            Node together{Element{"span", {{"class", "together"}}}, only_text(text->text.substr(start))};
            text->text.resize(start);
            nodes.push_back(std::move(together));
        }
        keep_with_numbers(node.children);
        nodes.push_back(std::move(node));
    }
}

Values page_values(const Job& job) {
    const PageSettings& given = job.book.settings.page;
    const PageMeasures page = measure_page(job.book.settings);
    const auto points = [](double length) { return decimal(length) + "pt"; };
    const std::string phrase = job.wording.text("page-number");
    const std::size_t slot = std::min(phrase.find("{number}"), phrase.size());
    return {{"width", points(page.width)},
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
            {"font", css_family(job.book, given.font)},
            {"code-font", css_family(job.book, given.code_font)},
            {"running-title",
             css_string(job.book.settings.proof ? job.wording.text("proof") : running_head_of(job.book.settings))},
            {"before-folio", css_string(phrase.substr(0, slot))},
            {"after-folio", css_string(replace_all(phrase.substr(slot), "{number}", ""))}};
}

} // namespace

std::string make_print_html(const Job& job) {
    HtmlStyle style;
    style.top_heading = 2;
    style.href = [&](const Target& target) { return '#' + fragment_of(target, job.numbers); };
    style.image = [&](std::size_t asset) { return data_url(for_screens(job.book.assets[asset], job.diagnostics)); };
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
        keep_with_numbers(chapter.body);
        out += render("print/chapter.html", chapter_values(std::move(chapter), job, style));
    }
    end_run();
    const std::string css =
        replace_all(job.theme.style_sheet(cat(job.game_style(), render("print/style.css", page_values(job)),
                                              look_style(job, Edition::print)),
                                          style.image),
                    "</", "<\\/");
    return render("print/book.html",
                  {{"css", css},
                   {"imprint", html_of(imprint_of(job, Edition::print), {Target::Kind::matter}, job, style)},
                   {"content", std::move(content)}});
}

} // namespace tabook
