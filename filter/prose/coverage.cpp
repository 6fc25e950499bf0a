#include "filter/prose/coverage.hpp"

namespace tabook::prose {
namespace {

using Verb = Clause::Verb;

bool names(Words words, int variable) {
    return variable != rules::none && std::ranges::count(words, variable, &Word::variable) > 0;
}

bool has_terms(const Word& word) { return word.rule != nullptr && !word.rule->clauses.empty(); }

bool is_read_by_sheet(int thing, const Game& game) {
    bool read = false;
    each_list(game, [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list)
            for (const Clause& clause : rule.clauses) read = read || rules::reads(clause.amount, thing);
    });
    return read && (game.variable(thing).is_mark() || !game.entry(thing).listed);
}

/// `within` says that it stands where prose is not read, as in a fight.
bool is_variation(const SectionRule& rule, bool within, const Game& game) {
    const auto differs = [&](const Foe& foe) {
        return !std::ranges::equal(foe.terms, game.terms, {}, {}, [](const auto& term) { return term.amount.value; });
    };
    return rule.has(Verb::let) || std::ranges::any_of(rule.foes, differs) ||
           (within && !rule.clauses.empty() && rule.form != SectionRule::Form::choice);
}

bool agrees(const Clause& clause, const Change& change, const Game& game) {
    using Kind = Change::Kind;
    if (change.kind == Kind::note) return clause.verb == Verb::note;
    if (change.kind == Kind::back) return clause.verb == Verb::go_back;
    if (change.kind == Kind::death) return clause.verb == Verb::go;
    const bool asks = rules::reads(clause.amount, change.variable);
    if (asks && (!change.sure || change.kind == Kind::price)) return true;
    if (std::ranges::count(game.changed_by(clause), change.variable) == 0)
        return clause.variable == rules::start_of(change.variable) && !change.sure;
    return !change.sure || change.amount.empty() || clause.amount.op != rules::Op::number ||
           cat(clause.amount.value) == change.amount;
}

} // namespace

Coverage::Coverage(const Section& section, Words words, std::span<const Clause* const> paid, const Game& game,
                   Vocabulary& vocabulary)
    : game_(game) {
    std::set<const SectionRule*> seen;
    for (const Words sentence : sentences_of(words))
        for (const Word& word : sentence) {
            if (!has_terms(word)) continue;
            seen.insert(word.rule);
            const Nodes own = only({Paragraph{}, word.node->children});
            add(*word.rule, sentence.data(), word.is(Role::link) ? sentence : Script(own, {}, vocabulary).words());
        }
    for (const SectionRule& rule : section.rules) {
        if (!seen.contains(&rule)) add(rule, nullptr, {});
        varies_fight_ = varies_fight_ || (section.has_fight() && is_variation(rule, !seen.contains(&rule), game));
    }
    const auto explain = [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list)
            game.each_clause(rule, [&](const Clause& clause) { explained_.insert(clause.variable); });
    };
    if (section.has_fight()) explain(game.flee);
    explain(game.each_section);
    for (const Clause* price : paid) steps_.push_back({price});
}

void Coverage::add(const WrittenRule& rule, const Word* sentence, Words own_words) {
    game_.each_clause(rule, [&](const Clause& clause) {
        steps_.push_back({&clause, names(own_words, clause.variable) ? sentence : nullptr});
        rolls_ = rolls_ ||
                 (rules::has_dice(clause.amount) && !has(own_words, Role::die, Role::dice, Role::test, Role::call));
        if (clause.verb != Verb::gain || clause.variable == rules::none) return;
        gives_aid_ = gives_aid_ || game_.entry(clause.variable).bonus != 0 || is_read_by_sheet(clause.variable, game_);
        for (const WrittenRule& use : game_.entry(clause.variable).use)
            game_.each_clause(use, [&](const Clause& inner) { explained_.insert(inner.variable); });
    });
}

bool Coverage::covers(const Change& change, Words sentence) const {
    if (!change.sure && change.variable != rules::none &&
        (gives_aid_ || varies_fight_ || explained_.contains(change.variable)))
        return true;
    return std::ranges::any_of(steps_, [&](const Step& step) {
        const bool only_elsewhere =
            step.told != nullptr && change.sure && (step.told != sentence.data() || !has(sentence, Role::link));
        return !only_elsewhere && agrees(*step.clause, change, game_);
    });
}

bool Coverage::touches(int variable) const {
    return std::ranges::any_of(steps_, [&](const Step& step) {
        return step.told == nullptr && variable != rules::none && step.clause->variable == variable &&
               !(rolls_ || step.clause->verb == Verb::pay);
    });
}

bool Coverage::covers_condition(const Branch& branch) const {
    if (branch.sentence[0].line->gated || std::ranges::any_of(branch.words, has_terms)) return true;
    return std::ranges::any_of(steps_, [&](const Step& step) {
        return std::ranges::any_of(branch.asked, [&](const Word& word) {
            return word.variable != rules::none &&
                   (rules::reads(step.clause->amount, word.variable) ||
                    (step.clause->verb == Verb::pay && step.clause->variable == word.variable));
        });
    });
}

} // namespace tabook::prose
