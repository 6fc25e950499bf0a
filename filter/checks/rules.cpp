#include "filter/checks/rules.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/oversights.hpp"
#include "filter/checks/own_words.hpp"
#include "filter/checks/story.hpp"
#include "filter/model/graph.hpp"
#include "rules/analysis/faults.hpp"
#include "rules/analysis/reach.hpp"
#include "rules/in_vain.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

using rules::item;
using rules::none;

/// For each rule of a section that is a choice or an offer, whether some reader may take it.
std::map<int, bool> takings(const Book& book, const rules::Flow& flow, const std::vector<bool>& passed, int section) {
    const rules::Code& code = book.game->program.scene(section).code;
    const auto is_passed = [&](int step) { return item(passed, flow.point(section, step)); };
    std::map<int, bool> taken;
    for (const rules::Option& option : rules::options_in(code))
        if (option.rule != none && option.kind != rules::Option::Kind::target)
            taken[option.rule] |= is_passed(option.to);
    for (int at = 0; at < rules::count(code); ++at) {
        const rules::Step& step = item(code, at);
        // One whose steps are the reader's death was open all the same.
        if ((step.is<rules::Leave>() || step.is<rules::Set>()) && step.rule != none &&
            item(item(book.sections, section).rules, step.rule).has(Clause::Verb::must))
            taken[step.rule] |= is_passed(at);
    }
    return taken;
}

void find_closed(const Book& book, const rules::Flow& flow, const std::vector<bool>& passed, int section,
                 std::vector<Diagnostic>& found) {
    std::set<int> may_be_in_vain;
    for (const rules::Option& option : rules::options_in(book.game->program.scene(section).code))
        rules::each_part(option.open, [&](const rules::Amount& part) {
            if (rules::is_not_in_vain(part)) may_be_in_vain.insert(option.rule);
        });
    for (const auto& [index, taken] : takings(book, flow, passed, section)) {
        const SectionRule& rule = item(item(book.sections, section).rules, index);
        if (taken) continue;
        const bool offer = rule.has(Clause::Verb::may) || rule.has(Clause::Verb::may_often);
        found.push_back({Problem::never_open, rule.place, cat("this ", offer ? "offer" : "choice", " is never open"),
                         may_be_in_vain.contains(index)
                             ? "no reader who comes here can meet its terms, and still lacks what it gives"
                             : "no reader who comes here can meet its terms; loosen them, or give the means earlier"});
    }
}

/// "2, 5 to 7"
std::string ranges_text(rules::Values values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < values.size(); first = ++last) {
        while (last + 1 < values.size() && values[last + 1] == values[last] + 1) ++last;
        ranges.push_back(first == last ? cat(values[first]) : cat(values[first], " to ", values[last]));
    }
    return join(ranges, ", ");
}

/// What the choices of a section ask of a sheet.
std::string asked_of(const Game& game, const rules::Stuck& stuck) {
    std::set<int> asked;
    for (const rules::Option& option : rules::options_in(game.program.scene(stuck.section).code))
        rules::each_asked(option.open, [&](int variable) {
            if (variable < rules::count(game.entries)) asked.insert(variable);
        });
    std::vector<std::string> words;
    words.reserve(asked.size());
    for (const int variable : asked) words.push_back(holding_words(game, variable, item(stuck.sheet, variable)));
    return join(words, ", ");
}

void report_stuck(const Book& book, const rules::Stuck& stuck, Diagnostics& diagnostics) {
    const Section& section = item(book.sections, stuck.section);
    if (section.choices.empty() && section.rules.empty()) return; // a dead end
    const std::string holding = stuck.sheet.empty() ? "" : asked_of(*book.game, stuck);
    diagnostics.add(Problem::stuck, section.place,
                    !stuck.rolls.empty()
                        ? cat("no choice of ", quote(section.name), " covers a roll of ", ranges_text(stuck.rolls))
                        : cat("a reader ", holding.empty() ? "" : cat("with ", holding, ' '), "is stuck in ",
                              quote(section.name), ", with nothing open"),
                    "add a choice with {else}, or one without terms");
}

/// Returns the places of the rules that it names.
std::set<Place> report_never_held(const Book& book, const rules::Faults& faults, Diagnostics& diagnostics) {
    std::set<Place> named;
    for (const auto& [section, index, thing] : faults.never_held) {
        const SectionRule& rule = item(item(book.sections, section).rules, index);
        // A fight's rounds and the sheet's own rules ask for things everywhere, and need not find them.
        bool asks = false;
        for (const Clause& clause : rule.clauses) {
            asks |= clause.verb == Clause::Verb::pay && clause.variable == thing;
            rules::each_named(clause.amount, [&, thing = thing](int named) { asks |= named == thing; });
        }
        if (!asks) continue;
        const std::string& key = book.game->variable(thing).key;
        diagnostics.add(Problem::never_held, rule.place, cat("no reader can have ", quote(key), " here"),
                        cat("put {gain ", key, "} on a way that leads here, or do not ask for it"));
        named.insert(rule.place);
    }
    return named;
}

/// A step does not know its clause, but the same words are compiled alike.
void report_reversal(const Book& book, const rules::Reversal& reversal, Diagnostics& diagnostics) {
    const Game& game = *book.game;
    const auto& set = std::get<rules::Set>(reversal.step->kind);
    const bool adds = set.amount.op == rules::Op::add;
    const auto report = [&](const Clause& clause) {
        const bool loses = clause.direction() < 0;
        if (!(adds ? clause.verb == Clause::Verb::gain : loses) || clause.variable != set.variable ||
            clause.amount != set.amount.parts[1] || game.variable(set.variable).kind == rules::Variable::Kind::scratch)
            return;
        const std::string& key = game.variable(set.variable).key;
        diagnostics.add(
            Problem::rule_words, clause.place,
            cat("this amount can fall below 0, and then the site ", adds ? "lowers " : "raises ", key),
            cat("write max(0, …) round it; or, if that is meant, set ", key, " = ", key, adds ? " + (…)" : " - (…)"));
    };
    const auto search = [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list) game.each_clause(rule, report);
    };
    if (reversal.section == none) {
        for (const SheetEntry& entry : game.entries) search(entry.use);
    } else if (reversal.step->rule == none) {
        search(game.each_section);
        for (const SheetEntry& entry : game.entries) search(entry.gift);
    } else {
        const SectionRule& rule = item(item(book.sections, reversal.section).rules, reversal.step->rule);
        search(rule.form == SectionRule::Form::fight ? game.round : WrittenRules{rule});
        if (rule.form == SectionRule::Form::choice) search(game.flee);
    }
}

Place first_gain(const Book& book, int thing) {
    for (const Section& section : book.sections)
        for (const SectionRule& rule : section.rules)
            for (const Clause& clause : rule.clauses)
                if (clause.verb == Clause::Verb::gain && clause.variable == thing) return rule.place;
    return book.game->entry(thing).place;
}

/// Whether a book that this one leads into has it on its sheet.
bool is_known_abroad(const Book& book, const rules::Variable& thing) {
    return std::ranges::any_of(book.crossings, [&](const Crossing& crossing) {
        return std::ranges::any_of(crossing.book->holdings, [&](const OtherBook::Holding& holding) {
            return holding.variable.first_key() == thing.first_key();
        });
    });
}

} // namespace

std::string holding_words(const Game& game, int variable, int value) {
    const rules::Variable& held = game.variable(variable);
    return held.is_mark() ? cat(value == 0 ? "no " : "", held.key) : cat(held.key, ' ', value);
}

std::vector<Diagnostic> never_reached(const Book& book, const rules::Flow& flow, const std::vector<bool>& passed) {
    const rules::Program& program = book.game->program;
    const std::vector<bool> linked = reachable_sections(book, Edition::site);
    const std::vector<std::size_t> by_sheet = sheet_targets(book);
    const Graph back = reversed(graph_of(book, Edition::site));
    const auto is_entered = [&](std::size_t section) { return item(passed, flow.point(static_cast<int>(section), 0)); };
    // A reader may guess a secret way's number, so a section behind one may well provide for those who have.
    std::vector<bool> guessable(book.sections.size());
    for (const Section& section : book.sections)
        for (const Choice& choice : section.choices)
            if (choice.way == Choice::Way::secret) guessable[choice.target] = true;
    const auto is_surely_known = [&](std::size_t section) { return is_entered(section) && !guessable[section]; };
    std::vector<Diagnostic> found;
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        const Section& section = book.sections[i];
        const rules::Scene::End end = program.scenes[i].end;
        if (is_surely_known(i) && end == rules::Scene::End::no)
            find_closed(book, flow, passed, static_cast<int>(i), found);
        if (is_entered(i) || !linked[i]) continue;
        // Of a whole branch, only its first sections are named. A score that never runs out is no mistake.
        const bool first = std::ranges::any_of(back[i], is_surely_known);
        if (end == rules::Scene::End::victory)
            found.push_back({Problem::unwinnable, section.place,
                             cat("the rules let no reader reach the victory ", quote(section.name)),
                             "look at the choices that are never open, on the ways that lead here"});
        else if (first && std::ranges::find(by_sheet, i) == by_sheet.end())
            found.push_back({Problem::out_of_reach, section.place,
                             cat("the rules let no reader reach ", quote(section.name)),
                             "every way that leads here is closed, or comes after something that no reader passes"});
    }
    return found;
}

void check_rules(const Book& book, Diagnostics& diagnostics) {
    const Game& game = *book.game;
    check_own_words(book, diagnostics);
    check_oversights(book, diagnostics);
    if (!rules::has_room(game.program, rules::count(book.sections))) {
        diagnostics.add(Problem::unchecked_rules, book.sections[book.start].place,
                        "the rules were not checked for what is never open or out of reach",
                        "the book has too many sections for so large a sheet");
        return;
    }
    const rules::Flow flow(game.program);
    const rules::Faults faults = rules::find_faults(game.program, flow);
    const std::set<Place> explained = report_never_held(book, faults, diagnostics);
    for (Diagnostic& each : never_reached(book, flow, faults.passed))
        if (!explained.contains(each.place)) diagnostics.add(std::move(each));
    for (const rules::Stuck& stuck : faults.stuck) report_stuck(book, stuck, diagnostics);
    // Ranges cannot show that one number or another is noted, so they doubt every `return`.
    const auto returns = [&](const SectionRule& rule) { return game.comes_to(rule, Clause::Verb::go_back); };
    for (const int index : faults.doubtful)
        if (const Section& section = item(book.sections, index);
            (!section.choices.empty() || !section.rules.empty()) && std::ranges::none_of(section.rules, returns))
            diagnostics.add(
                Problem::unchecked_rules, section.place,
                cat("the check could not tell whether a reader can be left with no way on in ", quote(section.name)),
                "`tabook solve` looks further");
    for (const rules::Reversal& reversal : faults.reversals) report_reversal(book, reversal, diagnostics);
    for (const int thing : faults.idle)
        if (!is_known_abroad(book, game.variable(thing)))
            diagnostics.add(
                Problem::idle_item, first_gain(book, thing),
                cat(quote(game.variable(thing).key), " is gained, but no rule after that asks for it"),
                cat("ask for it later on, or let the prose alone speak of it; if it is for a sequel, write []{if ",
                    game.variable(thing).key, "} in the victory"));
}

} // namespace tabook
