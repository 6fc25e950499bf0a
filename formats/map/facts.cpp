#include "formats/map/facts.hpp"

#include "filter/base/text.hpp"
#include "filter/model/graph.hpp"

#include <algorithm>
#include <map>

namespace tabook {
namespace {

void each_mention(const Game& game, const WrittenRule& rule,
                  const std::function<void(int, Whereabouts Mentions::*)>& visit) {
    using Verb = Clause::Verb;
    game.each_clause(rule, [&](const Clause& clause) {
        for (const int variable : game.changed_by(clause)) {
            visit(variable,
                  clause.verb == Verb::gain || clause.verb == Verb::set ? &Mentions::gained : &Mentions::lost);
            if (clause.verb == Verb::pay) visit(variable, &Mentions::asked);
        }
        rules::each_variable(clause.amount, [&](int variable) { visit(variable, &Mentions::asked); });
    });
}

} // namespace

std::vector<Role> roles_of(const Book& book, std::size_t section, bool reachable) {
    const Section& it = book.sections[section];
    return {{"riddle", !it.riddles.empty(), R"(shape=hexagon fillcolor="#ffe9a8")"},
            {"ending", is_ending(book, it), R"(peripheries=2 fillcolor="#cfe3f5")"},
            {"dead end", it.choices.empty() && it.crosses.empty() && !is_ending(book, it),
             R"(shape=octagon fillcolor="#f6c6bd")"},
            {"start", section == book.start || it.entry, R"(shape=invhouse penwidth=2.5 fillcolor="#cfeac3")"},
            {"unreachable", !reachable, R"(style="dashed,filled" fillcolor="#e6e6e6")"}};
}

Graph graph_with(const Book& book, const std::set<Edge>& steps) {
    Graph graph = graph_of(book);
    for (const auto& [from, to] : steps)
        if (std::ranges::find(graph[from], to) == graph[from].end()) graph[from].push_back(to);
    return graph;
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
    if (labels.empty()) return {false, false};
    if (std::ranges::find(labels, "") == labels.end()) ways.label = join(labels, " | ");
    if (ways.secret) ways.label = ways.label.empty() ? "secret" : "secret, " + ways.label;
    return ways;
}

std::vector<Mentions> mentions_in(const Book& book) {
    if (!book.game) return {};
    const Game& game = *book.game;
    std::map<int, Mentions> all;
    for (const rules::KindTraits& traits : rules::variable_kinds)
        if (!traits.keys.empty() && !traits.passing)
            for (const int variable : game.program.variables_of(traits.kind)) all[variable] = {variable, traits.word};

    const auto note = [&](const WrittenRule& rule, auto list, const auto& place) {
        each_mention(game, rule, [&](int variable, Whereabouts Mentions::*how) {
            const auto found = all.find(game.program.score_behind(variable));
            if (found == all.end()) return;
            if (auto& places = found->second.*how.*list; places.empty() || places.back() != place)
                places.push_back(place);
        });
    };
    for (std::size_t section = 0; section < book.sections.size(); ++section)
        for (const SectionRule& rule : book.sections[section].rules) {
            note(rule, &Whereabouts::sections, section);
            if (rule.form == SectionRule::Form::fight)
                for (const WrittenRule& each : game.round) note(each, &Whereabouts::sections, section);
        }
    for (const rules::Beginning& beginning : game.program.beginnings)
        if (game.variable(beginning.variable).kind == rules::Variable::Kind::item)
            all.at(beginning.variable).gained.elsewhere.emplace_back("at the start");
    for (const rules::TalentGroup& group : game.program.talent_groups)
        for (const int talent : group.talents) {
            if (group.choose > 0) all.at(talent).gained.elsewhere.emplace_back("at the start, if chosen");
            for (const WrittenRule& rule : game.entry(talent).gift)
                note(rule, &Whereabouts::elsewhere, "by choosing " + game.variable(talent).key);
        }
    for (const int carried : game.program.carried)
        if (all.contains(carried)) all.at(carried).gained.elsewhere.emplace_back("from an earlier book");
    for (const WrittenRule& rule : game.flee) note(rule, &Whereabouts::elsewhere, "on fleeing");
    for (const WrittenRule& rule : game.each_section) note(rule, &Whereabouts::elsewhere, "on entering any section");
    for (const auto& [variable, mentions] : all)
        for (const WrittenRule& rule : game.entry(variable).use)
            note(rule, &Whereabouts::elsewhere, "by using " + game.variable(variable).key);

    std::vector<Mentions> list;
    list.reserve(all.size());
    for (auto& [variable, mentions] : all) list.push_back(std::move(mentions));
    return list;
}

} // namespace tabook
