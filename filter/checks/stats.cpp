#include "filter/checks/stats.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/story.hpp"
#include "filter/model/graph.hpp"

#include <algorithm>
#include <queue>
#include <random>

namespace tabook {
namespace {

struct Reached {
    std::size_t cost = npos;
    std::size_t from = npos;
};

/// The cheapest way from `start` to each section, where passing a section costs its weight.
std::vector<Reached> cheapest(const Graph& graph, std::size_t start, const std::vector<std::size_t>& weights) {
    std::vector<Reached> reached(graph.size());
    using Entry = std::pair<std::size_t, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    reached[start].cost = weights[start];
    queue.emplace(weights[start], start);
    while (!queue.empty()) {
        const auto [cost, section] = queue.top();
        queue.pop();
        for (const std::size_t next : graph[section])
            if (reached[next].cost == npos) {
                reached[next] = {cost + weights[next], section};
                queue.emplace(reached[next].cost, next);
            }
    }
    return reached;
}

std::vector<std::size_t> way_to(std::size_t section, const std::vector<Reached>& reached) {
    std::vector<std::size_t> way;
    for (; section != npos && reached[section].cost != npos; section = reached[section].from) way.push_back(section);
    std::ranges::reverse(way);
    return way;
}

/// The sections of a way that no detour gets round.
std::vector<std::size_t> unavoidable(const Graph& graph, const std::vector<std::size_t>& way) {
    std::vector<std::size_t> position(graph.size());
    std::vector<bool> marked(graph.size());
    for (std::size_t i = 0; i < way.size(); ++i) {
        position[way[i]] = i;
        marked[way[i]] = true;
    }
    std::vector<std::size_t> found;
    std::size_t furthest = 0; // that can be reached from what has been passed
    for (std::size_t i = 0; i < way.size(); ++i) {
        if (furthest <= i) found.push_back(way[i]);
        std::vector<std::size_t> detours = explore(graph, graph[way[i]], marked);
        detours.push_back(way[i]);
        for (const std::size_t section : detours)
            for (const std::size_t next : graph[section]) furthest = std::max(furthest, position[next]);
    }
    return found;
}

/// A reader who takes any choice, and by preference one that leads somewhere new.
std::size_t typical_words(const Book& book, const Graph& graph, const std::vector<std::size_t>& words) {
    const std::size_t longest = 4 * graph.size();
    std::vector<std::size_t> totals(std::clamp<std::size_t>(2'000'000 / longest, 11, 1001));
    std::vector<std::size_t> last_read(graph.size(), npos);
    std::mt19937 random(1);
    for (std::size_t reading = 0; reading < totals.size(); ++reading)
        for (std::size_t section = book.start, steps = 0; steps < longest; ++steps) {
            totals[reading] += words[section];
            last_read[section] = reading;
            const auto& exits = graph[section];
            if (exits.empty() || book.sections[section].ending) break;
            for (int tries = 0; tries < 4 && (tries == 0 || last_read[section] == reading); ++tries)
                section = exits[random() % exits.size()];
        }
    std::ranges::sort(totals);
    return totals[totals.size() / 2];
}

} // namespace

Stats story_stats(const Book& book) {
    Graph graph = graph_of(book);
    const std::size_t count = graph.size();
    std::vector<std::size_t> words;
    for (const Section& section : book.sections) words.push_back(count_words(section.body));
    const std::vector<Reached> by_steps = cheapest(graph, book.start, std::vector<std::size_t>(count, 1));
    const std::vector<Reached> by_words = cheapest(graph, book.start, words);

    Stats stats{.fewest_words = npos, .typical_words = typical_words(book, graph, words)};
    std::size_t listed = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Section& section = book.sections[i];
        if (!is_ending(book, section)) continue;
        Stats::Way& way = stats.shortest.emplace_back(Stats::Way{i, by_steps[i].cost == npos ? 0 : by_steps[i].cost});
        listed += way.length;
        if (listed < 1'000'000) way.sections = way_to(i, by_steps);
        stats.fewest_words = std::min(stats.fewest_words, by_words[i].cost);
    }
    if (stats.fewest_words == npos) stats.fewest_words = 0;

    // Every ending that wins leads to one goal beyond the book.
    graph.emplace_back();
    const std::vector<std::size_t> winning = winning_sections(book);
    for (const std::size_t ending : winning) graph[ending].push_back(count);
    if (const Section* one = winning.size() == 1 ? &book.sections[winning[0]] : nullptr;
        one != nullptr && (one->last || one->pin != 0 || one->fate == Section::Fate::victory))
        stats.winning = winning[0];
    stats.unavoidable =
        unavoidable(graph, way_to(count, cheapest(graph, book.start, std::vector<std::size_t>(count + 1, 1))));
    std::erase(stats.unavoidable, count);
    return stats;
}

} // namespace tabook
