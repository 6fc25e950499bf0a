#include "formats/map/layers.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace tabook {
namespace {

constexpr std::size_t most_in = 8;   // arrows into one section
constexpr std::size_t most_out = 16; // arrows out of one; also the length of a row of what has no arrow
constexpr std::size_t longest = 10;  // layers that an arrow may span
constexpr double gap = 14;
constexpr double layer_height = 88;

using Order = std::vector<std::size_t>;

/// The start, and then what it does not lead to, each with all that follows it.
Order depth_first(const Graph& graph, const Order& roots) {
    Order order;
    std::vector<bool> seen(graph.size());
    for (const std::size_t root : roots) {
        const Order finished = explore(graph, {root}, seen);
        order.insert(order.end(), finished.rbegin(), finished.rend());
    }
    return order;
}

Order breadth_first(const Graph& graph, const Order& roots) {
    Order order;
    std::vector<bool> seen(graph.size());
    const auto add = [&](std::size_t section) {
        if (!seen[section]) order.push_back(section);
        seen[section] = true;
    };
    std::size_t next = 0;
    for (const std::size_t root : roots)
        for (add(root); next < order.size(); ++next)
            for (const std::size_t to : graph[order[next]]) add(to);
    return order;
}

struct Ranking {
    Order order{};
    std::vector<std::size_t> ranks{};
    Graph drawn{};
    std::size_t cost = 0; // the length of the arrows, with a price on those that point up or are left out
};

/// Each section goes below those that come before it in `order` and that it has an arrow with.
Ranking rank(const Graph& graph, const Graph& back, Order order) {
    Ranking result{std::move(order), std::vector<std::size_t>(graph.size()), Graph(graph.size())};
    std::vector<std::size_t>& ranks = result.ranks;
    std::vector<bool> placed(graph.size());
    std::vector<std::size_t> parent(graph.size(), graph.size());
    std::size_t rootless = 0;
    const auto counts = [&](std::size_t from, std::size_t to) {
        return from != to && graph[from].size() <= most_out && (back[to].size() <= most_in || parent[to] == from);
    };
    for (const std::size_t section : result.order) {
        placed[section] = true;
        if (parent[section] == graph.size()) ranks[section] = std::max(ranks[section], rootless++ / most_out);
        for (std::size_t i = 0; i < graph[section].size(); ++i) {
            const std::size_t to = graph[section][i];
            if (placed[to]) continue;
            if (parent[to] == graph.size()) parent[to] = section;
            if (parent[to] == section || counts(section, to))
                ranks[to] = std::max(ranks[to], ranks[section] + 1 + i / most_out);
        }
        for (const std::size_t from : back[section])
            if (!placed[from] && counts(from, section)) ranks[from] = std::max(ranks[from], ranks[section] + 1);
    }
    for (std::size_t from = 0; from < graph.size(); ++from)
        for (const std::size_t to : graph[from]) {
            const std::size_t span = std::max(ranks[from], ranks[to]) - std::min(ranks[from], ranks[to]);
            const bool drawn = counts(from, to) && span > 0 && span <= longest;
            if (drawn) result.drawn[from].push_back(to);
            result.cost += (drawn ? span : longest) + (ranks[to] < ranks[from] ? 2 * longest : 0);
        }
    return result;
}

/// The sections, and after them a bend for each layer that an arrow crosses.
class Grid {
  public:
    Grid(const Ranking& ranking, const std::vector<double>& widths) : sections_(widths.size()) {
        for (std::size_t i = 0; i < sections_; ++i) spots_.push_back({ranking.ranks[i], widths[i]});
        layers_.resize(std::ranges::max(ranking.ranks) + 1);
        for (const std::size_t from : ranking.order) {
            layers_[spots_[from].rank].push_back(from);
            for (const std::size_t to : ranking.drawn[from]) add_arrow(from, to);
        }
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

    [[nodiscard]] Layers result(const Graph& graph) const {
        constexpr double margin = 20;
        double left = 0;
        double right = 0;
        for (const Spot& spot : spots_) {
            left = std::min(left, spot.x - spot.width / 2 - margin);
            right = std::max(right, spot.x + spot.width / 2 + margin);
        }
        const auto middle = [&](std::size_t each) {
            return Point{spots_[each].x - left, (static_cast<double>(spots_[each].rank) + 0.5) * layer_height};
        };
        Layers layers{.size = {right - left, static_cast<double>(layers_.size()) * layer_height}};
        for (std::size_t from = 0; from < sections_; ++from) {
            layers.middles.push_back(middle(from));
            for (const std::size_t to : graph[from]) {
                Arrow& arrow = layers.arrows.emplace_back(Arrow{from, to});
                if (const auto way = ways_.find({from, to}); way != ways_.end())
                    for (const std::size_t each : way->second) arrow.way.push_back(middle(each));
            }
        }
        return layers;
    }

  private:
    struct Spot {
        std::size_t rank;
        double width;
        double x = 0;
        Order above{};
        Order below{};
    };

    void add_arrow(std::size_t from, std::size_t to) {
        const bool down = spots_[from].rank < spots_[to].rank;
        Order& way = ways_[{from, to}] = {from};
        while (way.back() != to) {
            const std::size_t last = way.back();
            const std::size_t rank = down ? spots_[last].rank + 1 : spots_[last].rank - 1;
            way.push_back(rank == spots_[to].rank ? to : spots_.size());
            if (way.back() != to) {
                spots_.push_back({rank, 0});
                layers_[rank].push_back(way.back());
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
        double count = 0;
        for (const Order* side : {above ? &spot.above : nullptr, below ? &spot.below : nullptr})
            for (std::size_t i = 0; side != nullptr && i < side->size(); ++i, ++count) sum += spots_[(*side)[i]].x;
        return count > 0 ? sum / count : spot.x;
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
            offsets.push_back(end + spots_[each].width / 2);
            end += spots_[each].width + gap;
            Run run{1, pull(each, above, below) - offsets.back()};
            for (; !runs.empty() && runs.back().start() > run.start(); runs.pop_back())
                run = {run.count + runs.back().count, run.sum + runs.back().sum};
            runs.push_back(run);
        }
        std::size_t next = 0;
        for (const Run& run : runs)
            for (std::size_t i = 0; i < run.count; ++i, ++next) spots_[layer[next]].x = run.start() + offsets[next];
    }

    std::size_t sections_;
    std::vector<Spot> spots_;
    std::vector<Order> layers_;
    std::map<std::pair<std::size_t, std::size_t>, Order> ways_;
};

} // namespace

Layers lay_out_layers(const Graph& graph, std::size_t start, const std::vector<double>& widths) {
    const Graph back = reversed(graph);
    Order roots(graph.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::stable_partition(roots.begin(), roots.end(), [&](std::size_t section) { return back[section].empty(); });
    roots.insert(roots.begin(), start);
    // The first order suits a story that runs one way, and the second an open world.
    const Ranking story = rank(graph, back, depth_first(graph, roots));
    const Ranking world = rank(graph, back, breadth_first(graph, roots));
    Grid grid(story.cost <= world.cost ? story : world, widths);
    grid.untangle();
    grid.straighten();
    return grid.result(graph);
}

} // namespace tabook
