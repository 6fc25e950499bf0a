#include "formats/map/layers.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

constexpr double gap = 10;
constexpr double gravity = 0.96; // draws a long story towards one axis, from which it would drift
constexpr double stub = 7;       // how far an arrow runs straight beyond a layer

/// The sections, and after them a bend for each layer that an arrow crosses. A label is its arrow's first bend, in a
/// layer that holds no sections, so it has room of its own.
class Grid {
    using Order = std::vector<std::size_t>;

  public:
    Grid(const Ranking& ranking, const std::vector<Point>& boxes, const std::map<Edge, Point>& labels)
        : sections_(boxes.size()) {
        const Order& ranks = ranking.ranks;
        std::vector<bool> labels_above(std::ranges::max(ranks) + 1);
        for (const auto& [edge, size] : labels)
            labels_above[ranks[edge.first] + (ranks[edge.first] < ranks[edge.second] ? 1 : 0)] = true;
        Order layer_of;
        for (const bool labelled : labels_above) {
            layers_.resize(layers_.size() + (labelled ? 2 : 1));
            layer_of.push_back(layers_.size() - 1);
        }
        for (std::size_t i = 0; i < sections_; ++i) spots_.push_back({layer_of[ranks[i]], boxes[i]});
        for (const std::size_t from : ranking.order) {
            layers_[spots_[from].layer].push_back(from);
            for (const std::size_t to : ranking.drawn[from]) add_arrow(from, to);
        }
        for (const auto& [edge, size] : labels) spots_[ways_.at(edge)[1]].size = size;
    }

    /// Sorts each layer by where its neighbours are, downwards and upwards, and keeps the order that crosses least.
    void untangle() {
        auto best = layers_;
        std::size_t fewest = SIZE_MAX;
        for (Order& layer : layers_) number(layer);
        for (int round = 0; round < 16; ++round) {
            sweep(round % 2 == 0, [&](Order& layer, bool down) {
                for (const std::size_t each : layer) spots_[each].x = pull(each, down, !down);
                std::ranges::stable_sort(layer, {}, [&](std::size_t each) { return spots_[each].x; });
                number(layer);
            });
            if (const std::size_t count = crossings(); count < fewest) {
                fewest = count;
                best = layers_;
            }
        }
        layers_ = std::move(best);
    }

    void straighten() {
        constexpr int rounds = 40;
        for (Spot& spot : spots_) spot.x = 0;
        for (int round = 0; round < rounds; ++round) {
            const bool both = round >= rounds / 4;
            sweep(round % 2 == 0, [&](const Order& layer, bool down) { place(layer, down || both, !down || both); });
        }
    }

    [[nodiscard]] Layers result() const {
        Layers result{.bands = bands()};
        const auto middle = [&](std::size_t each) {
            return Point{spots_[each].x, result.bands[spots_[each].layer].middle()};
        };
        for (std::size_t i = 0; i < sections_; ++i) result.middles.push_back(middle(i));
        for (const auto& [edge, way] : ways_)
            result.arrows[edge] = way.size() == 1
                                      ? Arrow{loop(middle(edge.first), spots_[edge.first].size), middle(edge.first)}
                                      : Arrow{corners(way, result.bands), middle(way[1])};
        return result;
    }

  private:
    struct Spot {
        std::size_t layer;
        Point size{};
        double x = 0;
        Order above{};
        Order below{};
    };

    void add_arrow(std::size_t from, std::size_t to) {
        const bool down = spots_[from].layer < spots_[to].layer;
        Order& way = ways_[{from, to}] = {from};
        while (way.back() != to) {
            const std::size_t last = way.back();
            const std::size_t layer = down ? spots_[last].layer + 1 : spots_[last].layer - 1;
            way.push_back(layer == spots_[to].layer ? to : spots_.size());
            if (way.back() != to) {
                spots_.push_back({layer});
                layers_[layer].push_back(way.back());
            }
            (down ? spots_[last].below : spots_[last].above).push_back(way.back());
            (down ? spots_[way.back()].above : spots_[way.back()].below).push_back(last);
        }
    }

    void sweep(bool down, const auto& visit) {
        for (std::size_t i = 0; i < layers_.size(); ++i) visit(layers_[down ? i : layers_.size() - 1 - i], down);
    }

    /// Spreads a layer from 0 to 1.
    void number(const Order& layer) {
        for (std::size_t i = 0; i < layer.size(); ++i)
            spots_[layer[i]].x = (static_cast<double>(i) + 0.5) / static_cast<double>(layer.size());
    }

    /// The mean place of a spot's neighbours, or its own if it has none.
    [[nodiscard]] double pull(std::size_t each, bool above, bool below) const {
        const Spot& spot = spots_[each];
        double sum = 0;
        if (above)
            for (const std::size_t other : spot.above) sum += spots_[other].x;
        if (below)
            for (const std::size_t other : spot.below) sum += spots_[other].x;
        const std::size_t count = (above ? spot.above.size() : 0) + (below ? spot.below.size() : 0);
        return count > 0 ? sum / static_cast<double>(count) : spot.x;
    }

    [[nodiscard]] std::size_t crossings() const {
        std::size_t count = 0;
        for (const Order& layer : layers_) {
            std::vector<double> ends; // of the arrows so far, sorted
            for (const std::size_t each : layer) {
                for (const std::size_t to : spots_[each].below)
                    count += static_cast<std::size_t>(ends.end() - std::ranges::upper_bound(ends, spots_[to].x));
                for (const std::size_t to : spots_[each].below)
                    ends.insert(std::ranges::upper_bound(ends, spots_[to].x), spots_[to].x);
            }
        }
        return count;
    }

    /// Puts a layer's spots as near to their neighbours as their order allows: those in each other's way move as one.
    void place(const Order& layer, bool above, bool below) {
        struct Run {
            std::size_t count;
            double sum; // of where each member would have the layer begin
            [[nodiscard]] double start() const { return sum / static_cast<double>(count); }
        };
        std::vector<Run> runs;
        std::vector<double> offsets;
        double end = 0;
        for (const std::size_t each : layer) {
            offsets.push_back(end + spots_[each].size.x / 2);
            end += spots_[each].size.x + gap;
            Run run{1, gravity * pull(each, above, below) - offsets.back()};
            for (; !runs.empty() && runs.back().start() > run.start(); runs.pop_back())
                run = {run.count + runs.back().count, run.sum + runs.back().sum};
            runs.push_back(run);
        }
        std::size_t next = 0;
        for (const Run& run : runs)
            for (std::size_t i = 0; i < run.count; ++i, ++next) spots_[layer[next]].x = run.start() + offsets[next];
    }

    /// Layers lie further apart where the arrows between them run far across.
    [[nodiscard]] std::vector<Band> bands() const {
        std::vector<Band> bands;
        for (const Order& layer : layers_) {
            Band band;
            double height = 0;
            double across = 0;
            for (const std::size_t each : layer) {
                const Spot& spot = spots_[each];
                band.left = std::min(band.left, spot.x - spot.size.x / 2);
                band.right = std::max(band.right, spot.x + spot.size.x / 2);
                band.arrows_in += spot.above.size();
                height = std::max(height, spot.size.y);
                for (const std::size_t from : spot.above) across = std::max(across, std::abs(spots_[from].x - spot.x));
            }
            band.top = bands.empty() ? 0 : bands.back().bottom + std::clamp(across / 9, 10.0, 120.0);
            band.bottom = band.top + height + 2 * stub;
            bands.push_back(band);
        }
        return bands;
    }

    /// An arrow runs straight through each layer, and so crosses no section or label.
    [[nodiscard]] std::vector<Point> corners(const Order& way, const std::vector<Band>& bands) const {
        const bool down = spots_[way[0]].layer < spots_[way[1]].layer;
        std::vector<Point> points;
        const auto pass = [&](std::size_t each, double x) {
            const Band& band = bands[spots_[each].layer];
            points.push_back({x, down ? band.top : band.bottom});
            points.push_back({x, down ? band.bottom : band.top});
        };
        const auto port = [&](std::size_t section, std::size_t next) {
            const Spot& spot = spots_[section];
            const double aside = down ? 0 : 10; // so that a way back does not hide the way there
            return spot.x + aside + std::clamp((spots_[next].x - spot.x) / 4, -spot.size.x / 4, spot.size.x / 4);
        };
        const auto border = [&](std::size_t section, bool lower) {
            return bands[spots_[section].layer].middle() + spots_[section].size.y / (lower ? 2 : -2);
        };
        pass(way[0], port(way[0], way[1]));
        for (std::size_t i = 1; i + 1 < way.size(); ++i) pass(way[i], spots_[way[i]].x);
        pass(way.back(), port(way.back(), way[way.size() - 2]));
        points.front().y = border(way.front(), down);
        points.back().y = border(way.back(), !down);
        return points;
    }

    /// From a section back to itself.
    static std::vector<Point> loop(Point middle, Point size) {
        const double side = middle.x + size.x / 2;
        return {{side, middle.y - 9}, {side + gap, middle.y - 9}, {side + gap, middle.y + 9}, {side, middle.y + 9}};
    }

    std::size_t sections_;
    std::vector<Spot> spots_;
    std::vector<Order> layers_;
    std::map<Edge, Order> ways_;
};

} // namespace

Layers lay_out_layers(const Ranking& ranking, const std::vector<Point>& boxes, const std::map<Edge, Point>& labels) {
    Grid grid(ranking, boxes, labels);
    grid.untangle();
    grid.straighten();
    return grid.result();
}

} // namespace tabook
