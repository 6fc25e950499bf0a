#include "formats/pdf/layout/headings.hpp"

#include <algorithm>

namespace tabook {
namespace {

void adorn(Strip& number, const Column& type, const Settings& settings, bool right_to_left) {
    if (number.words.empty()) return;
    const double left = number.words.front().x;
    const double right = number.words.back().x + number.words.back().shape->width * type.em();
    const double gap = 0.45 * type.em();
    if (settings.look.number_style == "flanked") {
        const double length = std::clamp(left - gap - type.x, 0.0, 2 * type.em());
        for (const double x : {left - gap - length, right + gap})
            number.add_rule({x, number.baseline - 0.33 * type.em(), length, hairline});
    } else if (settings.look.number_style == "bar") {
        const double thickness = 0.09 * type.em();
        const double length = std::max(0.0, right_to_left ? left - gap - type.x : type.x + type.width - right - gap);
        number.add_rule({right_to_left ? type.x : right + gap, number.baseline - thickness, length, thickness});
    }
}

} // namespace

Alignment title_alignment(const Settings& settings) {
    return settings.look.number_style == "bar" ? Alignment::start : Alignment::centre;
}

// The number and its first line of marks share a box of fixed height, so that moving marks seldom moves pages.
void add_section_heading(Compositor& compositor, const Chapter& chapter, const Column& column, Flow& flow) {
    const Settings& settings = compositor.book().settings;
    const LookSettings& look = settings.look;
    const bool barred = look.number_style == "bar";
    const Column aligned = column.aligned(title_alignment(settings));
    Column type = aligned.scaled(look.number_size > 0 ? look.number_size / column.em() : 1.25)
                      .in({.bold = look.number_style != "flanked", .role = FontRole::number})
                      .tagged(compositor, {.role = "H", .level = 1});
    if (look.number_size > 0) type.leading = 1.1 * type.em();
    Strip number = stacked(set_paragraph(compositor, only_text(chapter.label), type, chapter.place));
    adorn(number, type, settings, compositor.right_to_left());
    Strips marks;
    if (!chapter.marks.empty())
        marks = set_paragraph(compositor, chapter.marks,
                              aligned.scaled(0.8).in({.italic = true, .lining = true}).tagged(compositor, {"P"}),
                              chapter.place);
    Strip box{.height = 0.75 * column.leading + number.height};
    box.overlay(number, 0,
                column.leading * (!marks.empty()                     ? -0.1
                                  : chapter.title.empty() && !barred ? 0.5
                                  : chapter.title.empty()            ? 0.6
                                                                     : 0.75));
    if (!marks.empty()) box.overlay(marks.front(), 0, number.height - 0.15 * column.leading);
    flow.skip(column.leading);
    flow.add(std::move(box));
    for (std::size_t i = 1; i < marks.size(); ++i) flow.add(std::move(marks[i]));
    if (chapter.title.empty()) return;
    flow.add_text(chapter.title, aligned.in({.role = FontRole::heading, .small_caps = !barred}), chapter.place,
                  {.role = "H", .level = 2});
    flow.skip(column.leading / 2);
}

void add_matter_heading(Compositor& compositor, const Nodes& title, Place place, const Column& column, Flow& flow) {
    const Settings& settings = compositor.book().settings;
    const Column type = column.scaled(1.5)
                            .aligned(title_alignment(settings))
                            .in({.role = FontRole::heading, .small_caps = settings.look.number_style == "flanked"});
    flow.add_text(title, type, place, {.role = "H", .level = 1});
    flow.skip(column.leading);
}

} // namespace tabook
