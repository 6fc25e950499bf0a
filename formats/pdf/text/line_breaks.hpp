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

    bool before_phrase = false; // such as "turn to 44", which may leave a line short rather than loose
};

struct LineRules {
    double width = 0;
    double indent = 0; // of the first line
    double em = 0;
    bool justified = false;
    double inset = 0; // what a picture or an initial takes from each of the first lines
    std::size_t inset_lines = 0;

    /// For one line, counted from 0. One that an inset leaves too narrow to justify is ragged.
    [[nodiscard]] LineRules of_line(std::size_t line) const;
};

constexpr double most_shrink = 1.0 / 3; // of a space, as in TeX

/// Whether a justified line is better left short, as its spaces would have to grow by this many times their width.
bool is_too_loose(double stretch, const Breakpoint& end);

/// The chosen breakpoints, by index. The last of `points` must be forced.
std::vector<std::size_t> break_lines(const std::vector<Breakpoint>& points, const LineRules& rules);

} // namespace tabook
