#include "filter/model/graph.hpp"

#include <algorithm>

namespace tabook {

Graph graph_of(const Book& book, Editions editions) {
    Graph graph(book.sections.size());
    std::vector<std::size_t> last_from(graph.size(), graph.size());
    for (std::size_t from = 0; from < graph.size(); ++from)
        for (const Choice& choice : book.sections[from].choices) {
            if (!choice.editions.has(editions) || last_from[choice.target] == from) continue;
            last_from[choice.target] = from;
            graph[from].push_back(choice.target);
        }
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

std::vector<std::size_t> winning_sections(const Book& book) {
    std::vector<std::size_t> victories;
    std::vector<std::size_t> best;
    std::pair<bool, int> highest{false, 0};
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        if (section.fate == Section::Fate::victory) victories.push_back(i);
        if (!is_ending(book, section) || section.fate == Section::Fate::death) continue;
        const std::pair rank(section.last, section.last ? static_cast<int>(section.part) : section.pin);
        if (rank > highest) best.clear();
        if (rank >= highest) best.push_back(i);
        highest = std::max(highest, rank);
    }
    return victories.empty() ? best : victories;
}

std::vector<std::size_t> sheet_targets(const Book& book) {
    std::vector<std::size_t> targets;
    if (!book.game) return targets;
    const auto add = [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list)
            book.game->each_clause(rule, [&](const Clause& clause) {
                if (clause.verb == Clause::Verb::go) targets.push_back(clause.target);
                if (clause.verb == Clause::Verb::go_back)
                    for (const Notable& notable : book.game->notables) targets.push_back(notable.section);
            });
    };
    add(book.game->each_section);
    add(book.game->round);
    for (const SheetEntry& entry : book.game->entries) add(entry.use);
    for (const rules::Variable& variable : book.game->program.variables)
        if (variable.zero != rules::none) targets.push_back(static_cast<std::size_t>(variable.zero));
    return targets;
}

std::vector<std::size_t> starts_of(const Book& book) {
    std::vector<std::size_t> starts{book.start};
    for (std::size_t i = 0; i < book.sections.size(); ++i)
        if (book.sections[i].entry && i != book.start) starts.push_back(i);
    return starts;
}

bool has_secret_ways(const Book& book) {
    return std::ranges::any_of(book.sections, [](const Section& section) {
        return std::ranges::find(section.choices, Choice::Way::secret, &Choice::way) != section.choices.end();
    });
}

bool is_ending(const Book& book, const Section& section, Editions editions) {
    if (book.marks_endings) return section.ending;
    if (section.crosses.has(editions)) return false;
    return std::ranges::none_of(section.choices, [&](const Choice& each) { return each.editions.has(editions); });
}

} // namespace tabook
