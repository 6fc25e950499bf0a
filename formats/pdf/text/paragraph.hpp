// Sets inlines as lines.
#pragma once

#include "formats/pdf/text/pieces.hpp"
#include "formats/pdf/text/strip.hpp"

namespace tabook {

enum class Alignment { justified, start, centre, left, right };

/// Where and how blocks are set.
struct Column {
    double x = 0;
    double width = 0;
    double height = 0; // of the page's text area
    double leading = 0;
    Look look{};
    Alignment alignment = Alignment::justified;

    [[nodiscard]] double em() const { return look.size; }
    /// With smaller or larger type.
    [[nodiscard]] Column scaled(double factor) const;
    [[nodiscard]] Column aligned(Alignment to) const;
    [[nodiscard]] Column in(FontStyle font) const;
    /// With lining figures.
    [[nodiscard]] Column for_looking_up() const;
    /// For what stands in a new element of the structure, within this column's own.
    [[nodiscard]] Column tagged(Compositor& compositor, Tag tag) const;
    [[nodiscard]] Column untagged() const;
    /// The most that one picture may take: it must leave room for a heading and a caption.
    [[nodiscard]] Room room() const { return {width, std::max(height - 5 * leading, height / 2)}; }
};

/// What a paragraph's first lines leave free.
struct Indent {
    double first = 0; // at the start of the first
    double inset = 0; // at the end of so many, on the side to which the book's text runs
    std::size_t inset_lines = 0;
};

/// One strip a line, with `keep` set against widows, orphans and a hyphen at the turn of a page.
Strips set_paragraph(Compositor& compositor, const Nodes& inlines, const Column& column, Place place,
                     Indent indent = {});

/// The narrowest that inlines can be set without dividing a word, and their width on one line.
struct Widths {
    double least = 0;
    double most = 0;
};

Widths measure_paragraph(Compositor& compositor, const Nodes& inlines, const Column& column, Place place);

} // namespace tabook
