#include "filter/checks/story.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_set>

namespace tabook {
namespace {

struct Flaw {
    std::string message;
    std::string hint;
    Editions editions = Editions::none();
};
using Flaws = std::map<std::pair<std::size_t, Problem>, Flaw>;

/// The loops that no link leaves and that hold no ending, each in source order. What only leads into one is left out.
std::vector<std::vector<std::size_t>> closed_loops(const Book& book, const Graph& graph) {
    const Graph back = reversed(graph);
    std::vector<std::size_t> all(graph.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> exits = all;
    std::erase_if(exits, [&](std::size_t each) {
        return !book.sections[each].ending && book.sections[each].crosses.empty() && !graph[each].empty();
    });
    std::vector<bool> explained(graph.size());
    explore(back, exits, explained);

    // Of what is left, the last to finish on the reversed graph lies in a loop with no way out.
    std::vector<bool> seen = explained;
    const std::vector<std::size_t> order = explore(back, all, seen);
    std::vector<bool> in_loop(graph.size());
    std::vector<std::vector<std::size_t>> loops;
    for (auto each = order.rbegin(); each != order.rend(); ++each) {
        if (explained[*each]) continue;
        std::ranges::sort(loops.emplace_back(explore(graph, {*each}, in_loop)));
        explore(back, {*each}, explained);
    }
    return loops;
}

std::string name_some(const Book& book, const std::vector<std::size_t>& sections) {
    constexpr std::size_t most = 5;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(most, sections.size()); ++i) names.push_back(book.sections[sections[i]].name);
    return join(names, ", ") + (sections.size() > most ? cat(" and ", sections.size() - most, " more") : "");
}

void check_edition(const Book& book, Editions edition, Flaws& findings) {
    const auto found = [&](std::size_t section, Problem problem, std::string message, std::string hint) {
        auto entry = findings.try_emplace({section, problem}, Flaw{std::move(message), std::move(hint)}).first;
        entry->second.editions = entry->second.editions | edition;
    };
    const Graph graph = graph_of(book, edition);
    const Graph back = reversed(graph);
    const std::vector<bool> reachable = reachable_sections(book, edition);
    std::unordered_set<std::string_view> names; // no link can reach a namesake, which is an error of its own
    for (std::size_t i = 0; i < graph.size(); ++i) {
        const Section& section = book.sections[i];
        const bool first_of_name = names.insert(section.name).second;
        if (first_of_name && !reachable[i])
            found(i, Problem::unreachable, cat("no reader can reach ", quote(section.name)),
                  back[i].empty() ? cat("link to it with [", section.name, "], or remove it")
                                  : cat("only unreachable sections lead to it: ", name_some(book, back[i])));
        // Where a rule may be the way on, the check of the rules knows better.
        if (book.marks_endings && !section.ending && graph[i].empty() && section.rules.empty() &&
            !section.crosses.has(edition))
            found(i, Problem::dead_end, cat(quote(section.name), " has no way on and is not an ending"),
                  "give it a choice, or add {.ending} to its heading");
    }
    for (const auto& loop : closed_loops(book, graph))
        found(loop[0], Problem::endless_loop,
              cat("no ending can be reached from the loop through ", name_some(book, loop)),
              "add a choice that leaves the loop, or mark one of its sections {.ending}");
}

} // namespace

std::vector<bool> reachable_sections(const Book& book, Editions editions) {
    std::vector<std::size_t> roots = sheet_targets(book);
    for (const std::size_t start : starts_of(book)) roots.push_back(start);
    for (const Matter& matter : book.matter)
        for (const Choice& choice : matter.choices)
            if (choice.editions.has(editions)) roots.push_back(choice.target);
    std::vector<bool> reachable(book.sections.size());
    explore(graph_of(book, editions), roots, reachable);
    return reachable;
}

void check_story(const Book& book, Diagnostics& diagnostics) {
    Flaws findings;
    for (const Edition edition : all_editions) check_edition(book, edition, findings);
    for (const auto& [key, finding] : findings)
        diagnostics.add(key.second, book.sections[key.first].place, finding.message + in_editions(finding.editions),
                        finding.hint);
}

std::size_t count_words(const Nodes& nodes) {
    std::string text;
    walk(nodes, [&](const Node& node) {
        const auto* link = node.as<Link>();
        if (is_block(node) || node.is<LineBreak>()) text += ' ';
        if (node.is<Code>() || (link != nullptr && link->form == Link::Form::bare)) text += '0';
        if (const auto* own = node.as<Text>()) text += own->text;
    });
    return split_words(replace_all(text, no_break_space, "_")).size();
}

Summary summarise(const Book& book) {
    Summary summary{book.sections[book.start].name, book.sections.size()};
    each_passage(book, [&](const Passage& passage, Target) {
        summary.words += count_words(passage.body);
        summary.links += passage.choices.size();
    });
    for (const Section& section : book.sections) {
        summary.riddles += section.riddles.size();
        summary.endings += is_ending(book, section) ? 1 : 0;
    }
    return summary;
}

} // namespace tabook
