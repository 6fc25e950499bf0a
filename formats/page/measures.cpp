#include "formats/page/measures.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

PageMeasures measure_page(const Settings& settings) {
    constexpr double longest_line = 36; // ems
    const PageSettings& given = settings.page;
    const double em = given.font_size;
    PageMeasures page{.width = given.width,
                      .height = given.height,
                      .font_size = em,
                      .leading = 1.3 * em * given.line_stretch,
                      .gutter = 1.8 * em,
                      .columns = given.columns};

    // By default the side margins add up to the thickest book's 0.875 in at the spine and 0.5 in outside, and the
    // running head and page number are 0.5 in clear. Small pages cannot afford that; large ones need shorter lines.
    const double sides = std::max(
        {std::min(1.375 * inch, 0.26 * page.width), 0.17 * page.width, page.width - longest_line * em * page.columns});
    const double clear = std::min(0.5 * inch, 0.07 * page.height) + std::max(0.0, 0.06 * (page.height - 9 * inch));
    page.inside = given.inside.value_or(given.margin.value_or(sides * 6 / 11));
    page.outside = given.outside.value_or(given.margin.value_or(sides * 5 / 11));
    page.top = given.top.value_or(given.margin.value_or(clear + head_room * em));
    page.bottom = given.bottom.value_or(given.margin.value_or(clear + foot_room * em));

    if (page.column_width() < 6 * em || page.text_height() < 7 * page.leading) {
        Place place;
        for (const char* name : {"papersize", "columns", "linestretch", "fontsize", "geometry", "margin", "margin-top",
                                 "margin-bottom", "margin-inside", "margin-outside"})
            if (settings.place_of(name).known()) place = settings.place_of(name);
        const auto millimetres = [&](double points) { return decimal(std::max(points, 0.0) * 25.4 / inch, 0); };
        throw Refusal{{Problem::bad_setting, place,
                       cat("the page has no room for text: a column is ", millimetres(page.column_width()), " by ",
                           millimetres(page.text_height()), " mm, and the type ", decimal(em), "pt"),
                       "choose a larger papersize, or smaller margins or fontsize"}};
    }
    return page;
}

} // namespace tabook
