#include "filter/prose/telling.hpp"

#include "filter/prose/repeats.hpp"

namespace tabook::prose {
namespace {

/// Those that no rule does yet.
std::vector<Change> open_changes(const Branch& branch, const Telling& telling) {
    std::vector<Change> changes = changes_in(branch.words, telling.game);
    if (branch.condition.kind == Condition::Kind::choice)
        std::ranges::move(changes_in(branch.asked, telling.game), std::back_inserter(changes));
    // "Its bite costs you 2 STAMINA" may be said of each round.
    if (!telling.fights.empty() || telling.section.has_fight())
        for (Change& change : changes) change.sure = change.sure && !change.words[0].is(Role::you);
    std::erase_if(changes, [&](const Change& change) {
        const bool is_the_throw = branch.thrown && change.words.data() <= &branch.thrown->words.back() &&
                                  &change.words.back() >= branch.thrown->words.data();
        // A death is a step only where it is one outcome of several.
        const bool is_outcome = !telling.section.choices.empty() && !branch.leads_on() && branch.condition.is_known();
        return is_the_throw || (change.kind == Change::Kind::death && !is_outcome) ||
               telling.coverage.covers(change, branch.sentence);
    });
    for (Change& change : changes) change.sure = change.sure && !telling.coverage.touches(change.variable);
    return changes;
}

} // namespace

Reading::Reading(const Book& book, const Sources& sources)
    : book(book), sources(sources), vocabulary(book), graph_(graph_of(book)) {
    const Game& game = book.game.value();
    const auto gives = [](const Clause& clause) {
        return clause.verb == Clause::Verb::gain || clause.verb == Clause::Verb::set;
    };
    for (std::size_t index = 0; index < book.sections.size(); ++index) {
        const Section& section = book.sections[index];
        for (const SectionRule& rule : section.rules)
            for (const Clause& clause : rule.clauses)
                if (gives(clause)) givers_[clause.variable].push_back(index);
        for (const Choice& choice : section.choices)
            if (choice.rule != rules::none)
                for (const Clause& clause : rules::item(section.rules, choice.rule).clauses)
                    if (clause.verb == Clause::Verb::pay) prices[choice.target].push_back(&clause);
    }
    each_list(game, [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list)
            for (const Clause& clause : rule.clauses)
                if (gives(clause)) given_.insert(clause.variable);
    });
    for (const auto& [variable, amount] : game.program.beginnings)
        if (amount != rules::number(0)) given_.insert(variable);
    for (const int talent : game.program.variables_of(rules::Variable::Kind::talent)) given_.insert(talent);
    given_.insert(game.program.carried.begin(), game.program.carried.end());
}

bool Reading::can_hold(int variable, std::size_t section) {
    if (given_.contains(variable)) return true;
    const auto [reached, fresh] = reached_.try_emplace(variable, graph_.size());
    if (fresh) explore(graph_, givers_[variable], reached->second);
    return reached->second[section];
}

Telling::Telling(std::size_t index, Reading& reading)
    : reading(reading), game(reading.book.game.value()), section(reading.book.sections[index]),
      script(section.body, section.rules, reading.vocabulary), fights(stat_blocks_in(script.words(), game)),
      branches(branches_of(script.words(), fights, game)),
      coverage(section, script.words(), reading.prices[index], game, reading.vocabulary) {
    for (const Branch& branch : branches) changes.push_back(open_changes(branch, *this));
    settle_repeats(branches, changes);
}

std::string Telling::step_for(const Change& change) const {
    if (!change.sure) return {};
    const std::string key = change.variable == rules::none ? "" : game.variable(change.variable).key;
    const std::string what = change.amount.empty() ? key : cat(change.amount, ' ', key);
    switch (change.kind) {
    case Change::Kind::gain: return cat(change.offered ? "may; " : "", "gain ", what);
    case Change::Kind::loss:
    case Change::Kind::price: return "lose " + what;
    case Change::Kind::restoring: return cat(change.offered ? "may; " : "", "set ", key, " = ", key, ".start");
    case Change::Kind::note: return "note " + section.name;
    case Change::Kind::back: return game.notables.empty() ? "" : "return";
    case Change::Kind::death:
        for (const std::size_t target : sheet_targets(reading.book))
            if (const Section& end = reading.book.sections[target]; end.fate == Section::Fate::death)
                return "go " + end.name;
        return {};
    case Change::Kind::unclear: return {};
    }
    return {};
}

bool Telling::is_for_all(std::size_t branch) const {
    if (branches[branch].is_won()) return true;
    if (branches[branch].condition.kind != Condition::Kind::always) return false;
    // What follows a stat block may be meant for each round, until the text speaks of winning.
    for (std::size_t at = branch; at > 0 && !branches[at - 1].is_won(); --at)
        if (branches[at - 1].fight != nullptr)
            return std::ranges::none_of(std::span(branches).subspan(branch), &Branch::is_won);
    return true;
}

} // namespace tabook::prose
