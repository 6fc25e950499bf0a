#include "formats/map/columns.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tabook {
namespace {

constexpr double screen_shape = 1.35; // width to height, beside the panel
constexpr double screenful = 1000;    // a strip no taller can be read whole
constexpr double margin = 24;
constexpr double lane_width = 6;

struct Column {
    Band extent{}; // in the strip
    Point shift{}; // from there to its place
};

struct Columns {
    std::vector<Column> each{};
    Point size{};

    [[nodiscard]] double screen_height() const { return std::max(size.x / screen_shape, size.y); }
};

double lanes(std::size_t count) { return lane_width * static_cast<double>(count); }

/// The layers with which `count` columns begin, and then the end. A cut moves from its even share to pass fewer arrows.
std::vector<std::size_t> cuts_for(const std::vector<Band>& bands, int count) {
    constexpr double arrows_a_column = 40; // that it must save to move by so much
    std::map<long, std::pair<double, std::size_t>> cheapest;
    for (std::size_t i = 1; i < bands.size(); ++i) {
        const double place = bands[i].top / bands.back().bottom * count;
        const long nearest = std::lround(place);
        if (nearest == 0 || nearest == count) continue;
        const std::pair cut(
            static_cast<double>(bands[i].arrows_in) + arrows_a_column * std::abs(place - std::round(place)), i);
        auto& best = cheapest.emplace(nearest, cut).first->second;
        best = std::min(best, cut);
    }
    std::vector<std::size_t> cuts{0};
    for (const auto& [nearest, cut] : cheapest) cuts.push_back(cut.second);
    cuts.push_back(bands.size());
    return cuts;
}

Columns columns_of(const std::vector<Band>& bands, int count) {
    const std::vector<std::size_t> cuts = cuts_for(bands, count);
    Columns columns;
    double head = 0; // the room for lanes above the columns, and below them
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        Band extent = bands[cuts[i]];
        for (const Band& band : std::span(bands).subspan(cuts[i], cuts[i + 1] - cuts[i])) {
            extent.left = std::min(extent.left, band.left);
            extent.right = std::max(extent.right, band.right);
            extent.bottom = band.bottom;
        }
        columns.size.x += lanes(extent.arrows_in) + margin;
        columns.each.push_back({extent, {columns.size.x - extent.left, -extent.top}});
        columns.size.x += extent.right - extent.left + margin;
        columns.size.y = std::max(columns.size.y, extent.bottom - extent.top);
        head = std::max(head, lanes(extent.arrows_in));
    }
    for (Column& column : columns.each) column.shift.y += margin + head;
    columns.size.y += 2 * (margin + head);
    return columns;
}

Columns best_columns(const std::vector<Band>& bands) {
    constexpr double worth_cutting = 0.75; // of the height of the screen that the uncut strip needs
    const Columns strip = columns_of(bands, 1);
    Columns best = strip;
    for (int count = 2; best.screen_height() > screenful && count < std::ssize(bands); ++count) {
        const Columns next = columns_of(bands, count);
        if (next.screen_height() < best.screen_height()) best = next;
        if (next.size.x / screen_shape > next.size.y) break;
    }
    return best.screen_height() < worth_cutting * strip.screen_height() ? best : strip;
}

/// The corners between `foot`, at the end of one column, and `head`, at the start of the next. Lane 0 is the innermost
/// at the foot and the outermost at the head, so that lanes do not cross.
std::vector<Point> detour(Point foot, Point head, const Column& next, std::size_t lane) {
    const double outward = lanes(next.extent.arrows_in - lane);
    const double below = foot.y + lanes(lane + 1);
    const double gutter = next.extent.left + next.shift.x - margin - outward;
    return {{foot.x, below}, {gutter, below}, {gutter, head.y - outward}, {head.x, head.y - outward}};
}

} // namespace

Drawing set_in_columns(const Layers& layers) {
    const Columns columns = best_columns(layers.bands);
    const auto column_of = [&](Point point) {
        return &*std::ranges::lower_bound(columns.each, point.y, {},
                                          [](const Column& each) { return each.extent.bottom; });
    };
    const auto moved = [&](Point point) {
        return Point{point.x + column_of(point)->shift.x, point.y + column_of(point)->shift.y};
    };

    // The arrows into each column, from right to left as they leave the one before.
    std::map<const Column*, std::set<std::pair<double, Edge>, std::greater<>>> entering;
    for (const auto& [edge, arrow] : layers.arrows)
        for (std::size_t i = 1; i < arrow.corners.size(); ++i) {
            const auto [upper, lower] = std::ranges::minmax(arrow.corners[i - 1], arrow.corners[i], {}, &Point::y);
            if (column_of(upper) != column_of(lower)) entering[column_of(lower)].emplace(upper.x, edge);
        }

    Drawing drawing{columns.size};
    for (const Point middle : layers.middles) drawing.middles.push_back(moved(middle));
    for (const auto& [edge, arrow] : layers.arrows) {
        std::vector<Point> corners{moved(arrow.corners[0])};
        for (std::size_t i = 1; i < arrow.corners.size(); ++i) {
            const auto [upper, lower] = std::ranges::minmax(arrow.corners[i - 1], arrow.corners[i], {}, &Point::y);
            if (const Column* next = column_of(lower); next != column_of(upper)) {
                const auto lane = std::distance(entering[next].begin(), entering[next].find({upper.x, edge}));
                std::vector<Point> way = detour(moved(upper), moved(lower), *next, static_cast<std::size_t>(lane));
                if (arrow.corners[i].y < lower.y) std::ranges::reverse(way);
                corners.insert(corners.end(), way.begin(), way.end());
            }
            corners.push_back(moved(arrow.corners[i]));
        }
        drawing.arrows[edge] = {std::move(corners), moved(arrow.label)};
    }
    return drawing;
}

} // namespace tabook
