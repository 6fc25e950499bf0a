#include "filter/game/returns.hpp"

#include "rules/analysis/reach.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

/// Reports a `note` in a book without a `return`, and the other way round.
void check_pairing(const Book& book, Diagnostics& diagnostics) {
    std::map<Clause::Verb, Place> first;
    const auto look = [&](const WrittenRule& rule) {
        for (const Clause& clause : rule.clauses) first.emplace(clause.verb, clause.place);
    };
    for (const Section& section : book.sections) std::ranges::for_each(section.rules, look);
    each_list(*book.game, [&](const WrittenRules& list) { std::ranges::for_each(list, look); });
    if (first.contains(Clause::Verb::go_back) && !first.contains(Clause::Verb::note))
        diagnostics.add(Problem::bad_rule, first[Clause::Verb::go_back], "no rule notes a number to return to",
                        "put one such as {note square} on the way here");
    if (first.contains(Clause::Verb::note) && !first.contains(Clause::Verb::go_back))
        diagnostics.add(Problem::idle_item, first[Clause::Verb::note], "a number is noted, but no rule returns to it",
                        "write {return} where the reader is to turn to it");
}

/// The variable that a step of a `return` asks for; none for any other step.
int noted_in(const rules::Program& program, const rules::Step& step) {
    const auto* test = step.as<rules::Unless>();
    const bool asks = test != nullptr && test->condition.op == rules::Op::variable &&
                      program.variable(test->condition.value).kind == rules::Variable::Kind::noted;
    return asks ? test->condition.value : rules::none;
}

/// `noted` are the variables that may be set where this rule asks.
void narrow(Game& game, Section& section, rules::Code& code, int rule, const std::set<int>& noted) {
    std::set<std::size_t> closed;
    for (const Notable& notable : game.notables)
        if (!noted.contains(notable.variable)) closed.insert(notable.section);
    game.each_clause(rules::item(section.rules, rule), [&](const Clause& clause) {
        if (clause.verb == Clause::Verb::go) closed.erase(clause.target);
    });
    std::erase_if(section.choices, [&](const Choice& choice) {
        return choice.way == Choice::Way::rule && choice.rule == rule && closed.contains(choice.target);
    });
    for (int at = 0; at < rules::count(code); ++at) {
        const int asked = noted_in(game.program, rules::item(code, at));
        if (asked == rules::none || noted.contains(asked) || rules::item(code, at).rule != rule) continue;
        for (const int end = rules::item(code, at).as<rules::Unless>()->to; at < end; ++at)
            rules::item(code, at).kind = rules::Jump{end};
        --at;
    }
}

} // namespace

void settle_returns(Book& book, Diagnostics& diagnostics) {
    Game& game = book.game.value();
    rules::Program& program = game.program;
    check_pairing(book, diagnostics);
    if (game.notables.empty() || !rules::has_room(program, rules::count(book.sections))) return;
    std::map<std::pair<int, int>, std::set<int>> noted; // by section and rule
    rules::follow_ranges(program, rules::Flow(program), rules::hero_ranges(program),
                         [&](int section, int at, const rules::Ranges& ranges) {
                             const rules::Step& step = rules::item(program.scene(section).code, at);
                             const int asked = noted_in(program, step);
                             if (asked == rules::none || step.rule == rules::none) return;
                             std::set<int>& possible = noted[{section, step.rule}];
                             if (rules::item(ranges, asked).high > 0) possible.insert(asked);
                         });
    for (const auto& [place, possible] : noted) {
        Section& section = rules::item(book.sections, place.first);
        if (!possible.empty())
            narrow(game, section, rules::item(program.scenes, place.first).code, place.second, possible);
        else if (const SectionRule& rule = rules::item(section.rules, place.second); rule.has(Clause::Verb::go_back))
            diagnostics.add(Problem::never_held, rule.place, "no reader can have noted a number here",
                            "put a rule such as {note square} on a way that leads here");
    }
}

} // namespace tabook
