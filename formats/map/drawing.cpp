// The map as a drawing: `map_svg` of map.hpp.
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/checks/story.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/map/facts.hpp"
#include "formats/map/layers.hpp"
#include "formats/map/map.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr double line_height = 13;

struct Box {
    std::vector<std::string> lines{};
    std::vector<std::string> roles{};
    double width = 0;

    [[nodiscard]] double height() const { return line_height * static_cast<double>(lines.size()) + 7; }
};

std::string shortened(std::string_view text, std::size_t longest) {
    const std::u32string all = code_points(text);
    return all.size() > longest ? utf8(all.substr(0, longest - 1)) + "…" : utf8(all);
}

Box box_of(const Job& job, std::size_t section, bool reachable, double danger) {
    constexpr std::size_t longest = 24;
    Box box{{cat(job.numbers[section]), shortened(job.book.sections[section].name, longest)}};
    for (const Role& role : roles_of(job.book, section, reachable))
        if (role.holds) box.roles.emplace_back(role.word);
    const Section::Fate fate = job.book.sections[section].fate;
    const char* ending = fate == Section::Fate::victory ? "victory" : fate == Section::Fate::death ? "death" : "ending";
    if (!box.roles.empty()) box.lines.push_back(cat('(', replace_all(join(box.roles, ", "), "ending", ending), ')'));
    if (danger > 0) box.lines.push_back(danger_label(danger));
    for (const std::string& line : box.lines) {
        double width = box.roles.empty() ? 14 : 26;
        for (const char32_t c : code_points(line)) width += is_east_asian(c) ? 11 : 6.4;
        box.width = std::max({box.width, width, 52.0});
    }
    return box;
}

std::string at(double x, double y) { return cat(decimal(x, 1), ' ', decimal(y, 1)); }

/// Round the origin. Roles have outlines of their own, for those who cannot tell their colours apart.
std::string outline_of(const Box& box) {
    const double x = box.width / 2;
    const double y = box.height() / 2;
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

std::string path_of(const Arrow& arrow, const std::vector<Box>& boxes) {
    const double down = arrow.way[1].y > arrow.way[0].y ? 1 : -1;
    const double aside = down > 0 ? 0 : 12; // so that a way back does not hide the way there
    std::vector<Point> way = arrow.way;
    way.front() = {way.front().x + aside, way.front().y + down * boxes[arrow.from].height() / 2};
    const double lean =
        std::clamp((way[way.size() - 2].x - way.back().x) / 6, -boxes[arrow.to].width / 3, boxes[arrow.to].width / 3);
    way.back() = {way.back().x + (down > 0 ? lean : aside), way.back().y - down * (boxes[arrow.to].height() / 2 + 1)};
    std::string path = 'M' + at(way[0].x, way[0].y);
    for (std::size_t i = 1; i < way.size(); ++i) {
        const double bend = (way[i].y - way[i - 1].y) * 0.45;
        append(path, 'C', at(way[i - 1].x, way[i - 1].y + bend), ' ', at(way[i].x, way[i].y - bend), ' ',
               at(way[i].x, way[i].y));
    }
    return path;
}

Values edge_of(const Job& job, const Arrow& arrow, const std::vector<Box>& boxes, bool best) {
    constexpr std::size_t longest = 18;
    const Ways ways = ways_between(job.book.sections[arrow.from], arrow.to);
    // Nearer to its end, where the arrows of one section have drawn apart.
    const Point from = arrow.way[0];
    const Point to = arrow.way[1];
    return {{"id", cat(job.numbers[arrow.from], '-', job.numbers[arrow.to])},
            {"answer", ways.answer},
            {"secret", ways.secret},
            {"best", best},
            {"rule", ways.label},
            {"label", shortened(ways.label, longest)},
            {"label-at", at(from.x + 0.75 * (to.x - from.x), from.y + 0.6 * (to.y - from.y))},
            {"path", path_of(arrow, boxes)}};
}

/// Under a section, where it leads without an arrow.
std::string jumps_label(const std::vector<std::string>& numbers) {
    return numbers.empty() ? ""
                           : "→ " + (numbers.size() > 3 ? count_of(numbers.size(), "section") : join(numbers, ", "));
}

} // namespace

std::string map_svg(const Job& job, const Danger& danger) {
    const Book& book = job.book;
    const std::vector<bool> reachable = reachable_sections(book);
    std::vector<Box> boxes;
    std::vector<double> widths;
    for (std::size_t i = 0; i < book.sections.size(); ++i)
        widths.push_back(boxes.emplace_back(box_of(job, i, reachable[i], danger.at(i))).width);
    const Graph graph = graph_of(book);
    const Layers layers = lay_out_layers(graph, book.start, widths);

    std::vector<Values> edges;
    std::vector<std::vector<std::string>> jumps(graph.size());
    for (const Arrow& arrow : layers.arrows) {
        if (arrow.way.empty())
            jumps[arrow.from].push_back(cat(job.numbers[arrow.to]));
        else
            edges.push_back(edge_of(job, arrow, boxes, danger.passes(arrow.from, arrow.to)));
    }

    std::vector<Values> nodes;
    for (std::size_t i = 0; i < graph.size(); ++i) {
        const Box& box = boxes[i];
        std::vector<Values> lines;
        for (const std::string& line : box.lines)
            lines.push_back(
                {{"text", line},
                 {"y", decimal(line_height * static_cast<double>(lines.size() + 1) - box.height() / 2 + 0.5)}});
        nodes.push_back({{"number", cat(job.numbers[i])},
                         {"roles", replace_all(join(box.roles, " "), "dead end", "dead-end")},
                         {"best", danger.passes(i)},
                         {"fill", danger.at(i) > 0 ? danger_colour(danger.at(i)) : ""},
                         {"middle", at(layers.middles[i].x, layers.middles[i].y)},
                         {"outline", outline_of(box)},
                         {"lines", std::move(lines)},
                         {"jumps", join(jumps[i], " ")},
                         {"jumps-label", jumps_label(jumps[i])},
                         {"jumps-y", decimal(box.height() / 2 + 11)}});
    }
    return Renderer(job.theme, book_values(job))("map/map.svg", {{"width", decimal(layers.size.x, 0)},
                                                                 {"height", decimal(layers.size.y, 0)},
                                                                 {"edges", std::move(edges)},
                                                                 {"nodes", std::move(nodes)}});
}

} // namespace tabook
