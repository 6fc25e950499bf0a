#include "formats/html/look.hpp"

#include "filter/assets/font_file.hpp"
#include "filter/base/text.hpp"
#include "filter/settings/designs.hpp"
#include "formats/bytes/digest.hpp"

namespace tabook {
namespace {

/// The range of a variable font, such as "100 900".
std::string css_weights(const Asset& font) {
    const std::optional<Weights> weights = weights_of(open_font(font.bytes).get());
    return weights ? cat(decimal(weights->least), ' ', decimal(weights->most)) : "";
}

std::vector<Values> font_faces(const Book& book) {
    std::vector<Values> faces;
    for (const auto& [font, files] : book.design_assets.fonts)
        for (std::size_t style = 0; style < files.size(); ++style)
            if (files.at(style))
                faces.push_back({{"family", css_family(book, font)},
                                 {"url", asset_url(*files.at(style))},
                                 {"bold", style % 2 == 1},
                                 {"weights", style % 2 == 1 ? "" : css_weights(book.assets[*files.at(style)])},
                                 {"italic", style >= 2}});
    return faces;
}

/// Which of the built-in classes the book has.
Values classes_used(const Book& book) {
    std::set<std::string> used;
    each_passage(book, [&](const Passage& passage, Target) {
        used.insert(passage.attributes.classes.begin(), passage.attributes.classes.end());
        walk(passage.body, [&](const Node& node) {
            if (const auto* div = node.as<Div>())
                used.insert(div->attributes.classes.begin(), div->attributes.classes.end());
            if (const auto* image = node.as<Image>(); image != nullptr && has_class(image->attributes, "plate"))
                used.insert("plate");
        });
    });
    Values values;
    for (const char* name : {"box", "stats", "verse", "letter", "plate", "copyright", "dedication"})
        values.emplace_back(name, used.contains(name));
    return values;
}

/// The template of the edition's pages.
const char* page_template(Edition edition) {
    return edition == Edition::site   ? "site/page.html"
           : edition == Edition::epub ? "epub/page.xhtml"
                                      : "print/book.html";
}

} // namespace

std::string css_string(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) out += contains("\"\\<>&\n", {&c, 1}) ? cat('\\', hex({&c, 1}), ' ') : std::string(1, c);
    return out + '"';
}

std::string css_family(const Book& book, const std::string& font) {
    if (font.empty()) return {};
    return css_string(book.design_assets.fonts.contains(font) ? "book " + fs::path(font).stem().string() : font);
}

std::string look_style(const Job& job, Edition edition) {
    const Book& book = job.book;
    const Settings& settings = book.settings;
    const LookSettings& look = settings.look;
    // On a screen the text's typeface is the reader's, unless the book brings one, or has a design for its site.
    const bool own_text =
        book.design_assets.fonts.contains(settings.page.font) || (edition == Edition::site && look.design != "classic");
    Values values = classes_used(book);
    values.insert(
        values.end(),
        {{"print", edition == Edition::print},
         {"faces", font_faces(book)},
         {"text-font", own_text ? css_family(book, settings.page.font) : ""},
         {"code-font",
          book.design_assets.fonts.contains(settings.page.code_font) ? css_family(book, settings.page.code_font) : ""},
         {"heading-font", css_family(book, look.heading_font)},
         {"number-font", css_family(book, look.number_font.empty() ? look.heading_font : look.number_font)},
         {"generic", std::string(look.design == "modern" ? "sans-serif" : "serif")},
         {"number-size", look.number_size > 0 ? decimal(look.number_size / settings.page.font_size) : ""},
         {"flanked", look.number_style == "flanked"},
         {"bar", look.number_style == "bar"},
         {"old-style", look.figures == "old-style"},
         {"roman-one", has_roman_one(settings)},
         {"lining", look.figures == "lining"},
         {"dropcaps", look.drop_caps},
         {"ornament", look.ornament.empty() || book.design_assets.ornament ? "" : css_string(look.ornament)},
         {"ornament-url", book.design_assets.ornament ? asset_url(*book.design_assets.ornament) : ""},
         {"draft", settings.draft.empty() ? "" : css_string(settings.draft)},
         {"marks-drafts", contains(job.theme.file(page_template(edition)), "draft")}});
    return Renderer(job.theme, {})("html/look.css", values);
}

} // namespace tabook
