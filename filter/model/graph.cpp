#include "filter/model/graph.hpp"

#include <algorithm>

namespace tabook {

Graph graph_of(const Book& book, Editions editions) {
    Graph graph(book.sections.size());
    std::vector<std::size_t> last_from(graph.size(), graph.size());
    for (std::size_t from = 0; from < graph.size(); ++from)
        for (const Choice& choice : book.sections[from].choices)
            if (choice.editions.has(editions) && std::exchange(last_from[choice.target], from) != from)
                graph[from].push_back(choice.target);
    return graph;
}

Graph reversed(const Graph& graph) {
    Graph back(graph.size());
    for (std::size_t from = 0; from < graph.size(); ++from)
        for (const std::size_t to : graph[from]) back[to].push_back(from);
    return back;
}

std::vector<std::size_t> explore(const Graph& graph, const std::vector<std::size_t>& roots, std::vector<bool>& marked) {
    std::vector<std::size_t> finished;
    std::vector<std::pair<std::size_t, std::size_t>> path; // a section, and how many of its links are still to follow
    const auto enter = [&](std::size_t section) {
        if (marked[section]) return;
        marked[section] = true;
        path.emplace_back(section, graph[section].size());
    };
    for (const std::size_t root : roots) {
        // Links are followed last to first, so that the reverse of the result has first choices first.
        for (enter(root); !path.empty();) {
            auto& [section, left] = path.back();
            if (left > 0) {
                enter(graph[section][--left]);
            } else {
                finished.push_back(section);
                path.pop_back();
            }
        }
    }
    return finished;
}

bool is_ending(const Book& book, const Section& section, Editions editions) {
    if (book.marks_endings) return section.ending;
    return std::ranges::none_of(section.choices, [&](const Choice& each) { return each.editions.has(editions); });
}

} // namespace tabook
