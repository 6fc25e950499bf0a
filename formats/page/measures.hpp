// The measures of the printed page, in points.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

constexpr double inch = 72;

/// How far the running head and the page number reach above and below the text, in ems.
constexpr double head_room = 2.2;
constexpr double foot_room = 2.1;

struct PageMeasures {
    double width = 0;
    double height = 0;
    double top = 0;
    double bottom = 0;
    double inside = 0;
    double outside = 0;
    double font_size = 0;
    double leading = 0;
    double gutter = 0; // between columns
    int columns = 1;

    [[nodiscard]] double text_width() const { return width - inside - outside; }
    [[nodiscard]] double text_height() const { return height - top - bottom; }
    [[nodiscard]] double column_width() const { return (text_width() - gutter * (columns - 1)) / columns; }
};

/// Throws a Refusal if the page has no room for text.
PageMeasures measure_page(const Settings& settings);

} // namespace tabook
