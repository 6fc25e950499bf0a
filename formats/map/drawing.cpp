// The map as a drawing: `map_svg` of map.hpp.
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/checks/story.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/map/columns.hpp"
#include "formats/map/facts.hpp"
#include "formats/map/map.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

constexpr double label_leading = 13;

/// Nearly that of a wide sans-serif font, as the viewer's own is not known.
double label_width(std::string_view line) {
    double width = 0;
    for (const char32_t c : code_points(line)) {
        const auto is_in = [c](std::u32string_view letters) { return letters.find(c) != npos; };
        width += is_east_asian(c) || is_in(U"mwMW%@…→")     ? 11
                 : is_in(U"fijlrt .,;:'()|-")               ? 4.4
                 : is_in(U"<=>+") || (c >= 'A' && c <= 'Z') ? 9
                                                            : 7;
    }
    return width;
}

using Lines = std::vector<std::string>;

Point size_of(const Lines& lines) {
    Point size{0, label_leading * static_cast<double>(lines.size())};
    for (const std::string& line : lines) size.x = std::max(size.x, label_width(line));
    return size;
}

/// Round the origin.
std::vector<Values> lines_of(const Lines& lines) {
    std::vector<Values> values;
    double baseline = -size_of(lines).y / 2 - 3;
    for (const std::string& line : lines) {
        baseline += label_leading;
        values.push_back({{"text", line}, {"y", decimal(baseline)}});
    }
    return values;
}

std::string shortened(std::string_view text, std::size_t longest) {
    const std::u32string all = code_points(text);
    return all.size() > longest ? utf8(all.substr(0, longest - 1)) + "…" : utf8(all);
}

/// A rule in a few short lines.
Lines label_lines(std::string_view rule) {
    constexpr std::size_t longest = 16;
    constexpr std::size_t most_lines = 3;
    Lines lines;
    for (const std::string_view word : split_words(rule)) {
        const bool fits = !lines.empty() && code_points(cat(lines.back(), ' ', word)).size() <= longest;
        if (fits || lines.size() == most_lines)
            append(lines.back(), ' ', word);
        else
            lines.emplace_back(word);
    }
    for (std::string& line : lines) line = shortened(line, longest + 4);
    return lines;
}

struct Box {
    Lines lines{};
    std::vector<std::string> roles{};
    std::string fate{};
    std::vector<std::string> jumps{}; // the numbers that it leads to without an arrow
    Point size{};
};

Box box_of(const Job& job, std::size_t section, bool reachable, double danger, const std::vector<std::size_t>& jumps) {
    constexpr std::size_t longest = 24;
    Box box{{cat(job.numbers[section]), shortened(job.book.sections[section].name, longest)}};
    for (const Role& role : roles_of(job.book, section, reachable))
        if (role.holds) box.roles.emplace_back(role.word);
    const Section::Fate fate = job.book.sections[section].fate;
    box.fate = fate == Section::Fate::victory ? "victory" : fate == Section::Fate::death ? "death" : "";
    if (!box.roles.empty())
        box.lines.push_back(
            cat('(', replace_all(join(box.roles, ", "), "ending", box.fate.empty() ? "ending" : box.fate), ')'));
    if (danger > 0) box.lines.push_back(danger_label(danger));
    for (const std::size_t to : jumps) box.jumps.push_back(cat(job.numbers[to]));
    if (!jumps.empty())
        box.lines.push_back("→ " + (jumps.size() > 3 ? count_of(jumps.size(), "section") : join(box.jumps, ", ")));
    const Point text = size_of(box.lines);
    // From afar only its number is shown, and as large as the box has room for.
    const double number = 2.7 * label_width(box.lines[0]);
    box.size = {std::max({text.x + (box.roles.empty() ? 10 : 22), number + 4, 52.0}), text.y + 7};
    return box;
}

std::string at(double x, double y) { return cat(decimal(x, 1), ' ', decimal(y, 1)); }

/// Round the origin. Roles have outlines of their own, for those who cannot tell their colours apart.
std::string outline_of(const Box& box) {
    const double x = box.size.x / 2;
    const double y = box.size.y / 2;
    const auto has = [&](const char* role) { return std::ranges::find(box.roles, role) != box.roles.end(); };
    const auto cut = [&](double across, double down) {
        return cat('M', at(across - x, -y), 'L', at(x - across, -y), ' ', at(x, down - y), ' ', at(x, y - down), ' ',
                   at(x - across, y), ' ', at(across - x, y), ' ', at(-x, y - down), ' ', at(-x, down - y), 'Z');
    };
    const std::string inner = has("ending") ? cat('M', at(3 - x, 3 - y), 'L', at(x - 3, 3 - y), ' ', at(x - 3, y - 3),
                                                  ' ', at(3 - x, y - 3), 'Z')
                                            : "";
    return (has("riddle") ? cut(11, y) : has("dead end") ? cut(10, 10) : has("ending") ? cut(0, 0) : cut(2, 2)) + inner;
}

/// With its corners rounded.
std::string path_of(const std::vector<Point>& corners) {
    const auto near = [](Point corner, Point other) {
        constexpr double radius = 16;
        const double share = std::min(0.5, radius / std::hypot(other.x - corner.x, other.y - corner.y));
        return at(std::lerp(corner.x, other.x, share), std::lerp(corner.y, other.y, share));
    };
    std::string path = 'M' + at(corners[0].x, corners[0].y);
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
        append(path, 'L', near(corners[i], corners[i - 1]), 'Q', at(corners[i].x, corners[i].y), ' ',
               near(corners[i], corners[i + 1]));
    return cat(path, 'L', at(corners.back().x, corners.back().y));
}

} // namespace

std::string map_svg(const Job& job, const Danger& danger) {
    const Book& book = job.book;
    const std::set<Edge> best = danger.best_steps();
    const Ranking ranking = rank_sections(graph_with(book, best), book.start, best);
    const std::vector<bool> reachable = reachable_sections(book);
    std::vector<Box> boxes;
    std::vector<Point> sizes;
    std::map<Edge, Point> labels;
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        sizes.push_back(boxes.emplace_back(box_of(job, i, reachable[i], danger.at(i), ranking.left_out[i])).size);
        for (const std::size_t to : ranking.drawn[i])
            if (const Lines label = label_lines(ways_between(book.sections[i], to).label); !label.empty() && to != i)
                labels[{i, to}] = size_of(label);
    }
    const Drawing drawing = set_in_columns(lay_out_layers(ranking, sizes, labels));

    std::vector<Values> edges;
    for (const auto& [edge, arrow] : drawing.arrows) {
        const Ways ways = ways_between(book.sections[edge.first], edge.second);
        edges.push_back({{"id", cat(job.numbers[edge.first], '-', job.numbers[edge.second])},
                         {"answer", ways.answer},
                         {"secret", ways.secret},
                         {"best", best.contains(edge)},
                         {"rule", ways.label},
                         {"labelled", labels.contains(edge)},
                         {"lines", lines_of(label_lines(ways.label))},
                         {"label-at", at(arrow.label.x, arrow.label.y)},
                         {"path", path_of(arrow.corners)}});
    }
    std::vector<Values> nodes;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Box& box = boxes[i];
        nodes.push_back({{"number", cat(job.numbers[i])},
                         {"roles", replace_all(join(box.roles, " "), "dead end", "dead-end")},
                         {"fate", box.fate},
                         {"best", danger.passes(i)},
                         {"fill", danger.at(i) > 0 ? danger_colour(danger.at(i)) : ""},
                         {"middle", at(drawing.middles[i].x, drawing.middles[i].y)},
                         {"outline", outline_of(box)},
                         {"lines", lines_of(box.lines)},
                         {"foot", decimal(box.size.y / 2)},
                         {"jumps", join(box.jumps, " ")}});
    }
    return Renderer(job.theme, book_values(job))("map/map.svg", {{"width", decimal(drawing.size.x, 0)},
                                                                 {"height", decimal(drawing.size.y, 0)},
                                                                 {"edges", std::move(edges)},
                                                                 {"nodes", std::move(nodes)}});
}

} // namespace tabook
