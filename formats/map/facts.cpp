#include "formats/map/facts.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"

#include <algorithm>
#include <map>

namespace tabook {

std::vector<Role> roles_of(const Book& book, std::size_t section, bool reachable) {
    const Section& it = book.sections[section];
    return {{"riddle", !it.riddles.empty(), R"(shape=hexagon fillcolor="#ffe9a8")"},
            {"ending", is_ending(book, it), R"(peripheries=2 fillcolor="#cfe3f5")"},
            {"dead end", it.choices.empty() && !is_ending(book, it), R"(shape=octagon fillcolor="#f6c6bd")"},
            {"start", section == book.start, R"(shape=invhouse penwidth=2.5 fillcolor="#cfeac3")"},
            {"unreachable", !reachable, R"(style="dashed,filled" fillcolor="#e6e6e6")"}};
}

std::string rule_of(const Section& from, const Choice& choice) {
    return choice.rule == rules::none ? "" : from.rules[static_cast<std::size_t>(choice.rule)].source;
}

Ways ways_between(const Section& from, std::size_t to) {
    Ways ways;
    std::vector<std::string> labels;
    for (const Choice& choice : from.choices) {
        if (choice.target != to) continue;
        ways.answer = ways.answer && choice.way == Choice::Way::riddle;
        ways.secret = ways.secret && choice.way == Choice::Way::secret;
        labels.push_back(rule_of(from, choice));
    }
    if (std::ranges::find(labels, "") == labels.end()) ways.label = join(labels, " | ");
    if (ways.secret) ways.label = ways.label.empty() ? "secret" : "secret, " + ways.label;
    return ways;
}

std::vector<Mentions> mentions_in(const Book& book) {
    using Verb = Clause::Verb;
    if (!book.game) return {};
    std::map<int, Mentions> all;
    for (const rules::KindTraits& traits : rules::variable_kinds)
        if (!traits.keys.empty() && !traits.passing)
            for (const int variable : book.game->program.variables_of(traits.kind))
                all[variable] = {variable, traits.word};
    for (std::size_t section = 0; section < book.sections.size(); ++section) {
        const auto note = [&](int variable, std::vector<std::size_t> Mentions::*list) {
            const auto found = all.find(variable);
            if (found == all.end()) return;
            if (auto& sections = found->second.*list; sections.empty() || sections.back() != section)
                sections.push_back(section);
        };
        for (const SectionRule& rule : book.sections[section].rules)
            book.game->each_clause(rule, [&](const Clause& clause) {
                note(clause.variable,
                     clause.verb == Verb::gain || clause.verb == Verb::set ? &Mentions::gained : &Mentions::lost);
                if (clause.verb == Verb::pay) note(clause.variable, &Mentions::asked);
                rules::each_variable(clause.amount, [&](int variable) { note(variable, &Mentions::asked); });
            });
    }
    std::vector<Mentions> list;
    list.reserve(all.size());
    for (auto& [variable, mentions] : all) list.push_back(std::move(mentions));
    return list;
}

} // namespace tabook
