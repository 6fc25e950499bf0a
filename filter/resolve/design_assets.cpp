#include "filter/resolve/design_assets.hpp"

#include "filter/assets/font_file.hpp"

namespace tabook::draft {
namespace {

void read_font(Book& book, AssetResolver& resolver, const char* setting, const std::string& value) {
    if (!names_font_file(value)) return;
    const Place place = book.settings.place_of(setting);
    FontFiles files = resolver.font(value, place);
    if (!files[0]) return;
    for (std::size_t style = 1; style < files.size(); ++style)
        if (const fs::path sibling = font_sibling(book.assets[*files[0]].path, style);
            !files.at(style) && !sibling.empty())
            files.at(style) = resolver.font(sibling.string(), place)[0];
    book.design_assets.fonts[value] = files;
}

} // namespace

void read_design_assets(Book& book, AssetResolver& resolver) {
    const Settings& settings = book.settings;
    DesignAssets& design_assets = book.design_assets;
    const auto image = [&](const char* setting, const std::string& path) {
        return path.empty() ? std::nullopt : resolver.image(path, settings.place_of(setting));
    };
    book.cover = image("cover", settings.cover);
    if (!settings.own_pages) return;
    design_assets.back_cover = image("back-cover", settings.printing.back_cover);
    if (names_image(settings.look.ornament)) design_assets.ornament = image("ornament", settings.look.ornament);
    if (!settings.look.fillers.empty())
        design_assets.fillers = resolver.images_in(settings.look.fillers, settings.place_of("fillers"));
    read_font(book, resolver, "mainfont", settings.page.font);
    read_font(book, resolver, "monofont", settings.page.code_font);
    read_font(book, resolver, "headingfont", settings.look.heading_font);
    read_font(book, resolver, "numberfont", settings.look.number_font);
}

} // namespace tabook::draft
