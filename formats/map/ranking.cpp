#include "formats/map/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tabook {
namespace {

constexpr std::size_t most_in = 8;   // arrows into one section
constexpr std::size_t most_out = 16; // arrows out of one
constexpr std::size_t longest = 10;  // rows that an arrow may span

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

std::size_t span_of(const Ranking& ranking, std::size_t from, std::size_t to) {
    const auto [upper, lower] = std::minmax(ranking.ranks[from], ranking.ranks[to]);
    return lower - upper;
}

/// Each section goes in the first row with room below those that come before it in `order` and that it has an arrow
/// with.
Ranking rank(const Graph& graph, const Graph& back, Order order, const std::set<Edge>& kept) {
    const std::size_t count = graph.size();
    const auto row_length = std::max(most_out, static_cast<std::size_t>(1.25 * std::sqrt(static_cast<double>(count))));
    Ranking result{std::move(order), Order(count), Graph(count), Graph(count)};
    Order& ranks = result.ranks;
    Order filled(count + 1);
    Order parent(count, count);
    std::vector<bool> placed(count);
    std::size_t rootless = 0;
    const auto counts = [&](std::size_t from, std::size_t to) {
        return kept.contains({from, to}) ||
               (graph[from].size() <= most_out && (back[to].size() <= most_in || parent[to] == from));
    };
    for (const std::size_t section : result.order) {
        // Those that nothing leads to would make the first row the widest.
        if (parent[section] == count) ranks[section] = std::max(ranks[section], rootless++ / 2);
        while (filled[ranks[section]] == row_length) ++ranks[section];
        ++filled[ranks[section]];
        placed[section] = true;
        for (const std::size_t to : graph[section]) {
            if (placed[to]) continue;
            if (parent[to] == count) parent[to] = section;
            if (parent[to] == section || counts(section, to)) ranks[to] = std::max(ranks[to], ranks[section] + 1);
        }
        for (const std::size_t from : back[section])
            if (!placed[from] && counts(from, section)) ranks[from] = std::max(ranks[from], ranks[section] + 1);
    }
    for (std::size_t from = 0; from < count; ++from)
        for (const std::size_t to : graph[from]) {
            const bool drawn =
                kept.contains({from, to}) || (from != to && counts(from, to) && span_of(result, from, to) <= longest);
            (drawn ? result.drawn : result.left_out)[from].push_back(to);
        }
    return result;
}

/// The length of the arrows, with a price on those that point up or are left out.
std::size_t cost_of(const Ranking& ranking, const Graph& graph) {
    std::size_t cost = 0;
    for (std::size_t from = 0; from < graph.size(); ++from) {
        cost += longest * ranking.left_out[from].size();
        for (const std::size_t to : ranking.drawn[from]) cost += span_of(ranking, from, to);
        for (const std::size_t to : graph[from]) cost += ranking.ranks[to] < ranking.ranks[from] ? 2 * longest : 0;
    }
    return cost;
}

} // namespace

Ranking rank_sections(const Graph& graph, std::size_t start, const std::set<Edge>& kept) {
    const Graph back = reversed(graph);
    Order roots(graph.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::stable_partition(roots.begin(), roots.end(), [&](std::size_t section) { return back[section].empty(); });
    roots.insert(roots.begin(), start);
    // The first order suits a story that runs one way, and the second an open world.
    const Ranking story = rank(graph, back, depth_first(graph, roots), kept);
    const Ranking world = rank(graph, back, breadth_first(graph, roots), kept);
    return cost_of(story, graph) <= cost_of(world, graph) ? story : world;
}

} // namespace tabook
