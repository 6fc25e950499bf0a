// Total-fit line breaking, after Knuth and Plass: of all ways to break a paragraph, the one with the fewest demerits.
#pragma once

#include <cstddef>
#include <vector>

namespace tabook {

/// A place where a line may end. Widths are running totals along the paragraph.
struct Breakpoint {
    enum class Kind { plain, hyphen, unwanted, desperate, forced };
    Kind kind = Kind::plain;
    double end = 0;   // where the line would end, with its hyphen
    double next = 0;  // where the next would begin
    double slack = 0; // the width of the spaces before it
    double next_slack = 0;

    // For the caller: the piece that it lies before or in.
    std::size_t piece = 0;
    std::size_t offset = 0;
};

struct LineRules {
    double width = 0;
    double indent = 0; // of the first line
    double em = 0;
    bool justified = false;
    double second_indent = 0;
};

constexpr double most_shrink = 1.0 / 3; // of a space, as in TeX

/// The chosen breakpoints, by index. The last of `points` must be forced.
std::vector<std::size_t> break_lines(const std::vector<Breakpoint>& points, const LineRules& rules);

} // namespace tabook
