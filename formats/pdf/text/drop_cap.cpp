#include "formats/pdf/text/drop_cap.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/chapter.hpp"

namespace tabook {

DropCap set_with_drop_cap(Compositor& compositor, Nodes inlines, const Column& column, Place place) {
    const std::string initial = initial_of(inlines);
    if (initial.empty() || compositor.right_to_left()) return {};
    const std::string& rest = inlines[0].as<Text>()->text.erase(0, initial.size());
    const bool whole_word = rest.empty() || is_space(rest[0]);
    const FontStyle font{.role = FontRole::heading};
    const Nodes letter = only_text(initial);
    const double height = column.leading + compositor.cap_height(column.look.font) * column.em();
    const Column large =
        column.in(font).scaled(height / compositor.cap_height(font) / column.em()).aligned(Alignment::left);
    const double width =
        measure_paragraph(compositor, letter, large, place).most + column.em() * (whole_word ? 0.3 : 0.08);
    if (width > column.width / 3) return {};
    Strips lines = set_paragraph(compositor, inlines, column, place, {0, width, 2});
    if (lines[0].words.empty()) return {};
    for (Strip& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 2))) line.move_by(width);

    Strip cap = set_paragraph(compositor, letter, large, place).front();
    // In a copy of the text, the initial is part of its word.
    for (Word& word : cap.words) word.shape = compositor.read_as(*word.shape, "");
    Word& first = lines[0].words[0];
    first.shape = compositor.read_as(*first.shape, cat(initial, whole_word ? " " : "", first.shape->text));
    lines[0].overlay(cap, 0, lines[0].baseline + column.leading - cap.baseline);
    return {std::move(lines), width};
}

} // namespace tabook
