#include "formats/pdf/text/line_breaks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tabook {
namespace {

using Kind = Breakpoint::Kind;

constexpr double usual_stretch = 0.5; // of a space; a line that needs all of it has a badness of 100
constexpr double ragged_stretch = 4;  // ems
constexpr double most_stretch = 2;    // of a space
constexpr double most_stretch_before_phrase = 0.7;
constexpr double short_line_badness = 300;
constexpr double narrowest_justified = 18; // ems, beside an inset
constexpr double line_cost = 10;
constexpr double loose_cost = 50'000; // a line that needs more than the usual stretch is worse than a hyphen
constexpr double hyphen_cost = 6'000;
constexpr double ragged_hyphen_cost = 1e8;
constexpr double second_hyphen_cost = 15'000;
constexpr double last_hyphen_cost = 15'000;
constexpr double stub_cost = 1e6;   // a last line that is only the end of a word
constexpr double runt_cost = 6'000; // a last line of a few letters
constexpr double worst_badness = 1e5;
constexpr double unwanted_cost = 1e11;
constexpr double desperate_cost = 1e12;
constexpr double overflow_cost = 1e14;
constexpr std::size_t most_points_a_line = 400; // things of no width must not make the search quadratic

bool fits(double excess, double spaces, const LineRules& rules) {
    return excess <= 1e-6 + (rules.justified ? spaces * most_shrink : 0);
}

/// Of a line that fits.
double badness(double excess, double spaces, const Breakpoint& end, const LineRules& rules) {
    const bool last = end.kind == Kind::forced;
    if (rules.justified && !last && end.before_phrase && is_too_loose(-excess / std::max(spaces, 1e-6), end))
        return short_line_badness + std::pow(-excess / rules.em, 3);
    const double give = excess > 0        ? (rules.justified ? spaces * most_shrink : 0)
                        : rules.justified ? spaces * usual_stretch
                                          : rules.em * ragged_stretch;
    if (std::abs(excess) < 1e-6 || (last && excess < 0)) return 0;
    const double ratio = std::abs(excess) / std::max(give, rules.em / 20);
    return std::min(100 * ratio * ratio * ratio, worst_badness + ratio);
}

double break_cost(const Breakpoint& from, const Breakpoint& to, const LineRules& rules) {
    switch (to.kind) {
    case Kind::hyphen:
        return !rules.justified ? ragged_hyphen_cost
                                : hyphen_cost + (from.kind == Kind::hyphen ? second_hyphen_cost : 0);
    case Kind::unwanted: return unwanted_cost;
    case Kind::desperate: return desperate_cost;
    case Kind::forced:
        return (from.kind != Kind::hyphen    ? 0
                : to.slack > from.next_slack ? last_hyphen_cost
                                             : stub_cost) +
               (from.kind != Kind::forced && to.end - from.next < 2.2 * rules.em ? runt_cost : 0);
    default: return 0;
    }
}

} // namespace

LineRules LineRules::of_line(std::size_t line) const {
    const bool beside = line < inset_lines;
    const double left = width - (beside ? inset : 0);
    return {left, line == 0 ? indent : 0, em,
            justified && (!beside || inset < 3 * em || left >= narrowest_justified * em)};
}

bool is_too_loose(double stretch, const Breakpoint& end) {
    return stretch > (end.before_phrase ? most_stretch_before_phrase : most_stretch);
}

std::vector<std::size_t> break_lines(const std::vector<Breakpoint>& points, const LineRules& all) {
    // State 0 is the start of the paragraph, and state i + 1 a break at points[i].
    const Breakpoint start{Kind::forced, 0, -all.indent};
    std::vector<double> demerits(points.size() + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> previous(points.size() + 1);
    std::vector<std::size_t> lines(points.size() + 1); // on the best way there
    demerits[0] = 0;
    for (std::size_t to = 1; to <= points.size(); ++to) {
        const Breakpoint& end = points[to - 1];
        for (std::size_t from = to; from-- > 0 && to - from <= most_points_a_line;) {
            const Breakpoint& begin = from == 0 ? start : points[from - 1];
            const double spaces = end.slack - begin.next_slack;
            const LineRules rules = all.of_line(lines[from]);
            const double excess = end.end - begin.next - rules.width;
            const bool overflows = !fits(excess, spaces, rules);
            if (overflows && from + 1 < to) break;
            const double bad = overflows ? 0 : badness(excess, spaces, end, rules);
            const double cost = demerits[from] + break_cost(begin, end, rules) +
                                (overflows ? overflow_cost : (line_cost + bad) * (line_cost + bad)) +
                                (rules.justified && bad > 100.01 ? loose_cost : 0);
            if (cost < demerits[to]) {
                demerits[to] = cost;
                previous[to] = from;
                lines[to] = lines[from] + 1;
            }
            if (overflows || begin.kind == Kind::forced) break;
        }
    }
    std::vector<std::size_t> chosen;
    for (std::size_t state = points.size(); state > 0; state = previous[state]) chosen.push_back(state - 1);
    std::ranges::reverse(chosen);
    return chosen;
}

} // namespace tabook
