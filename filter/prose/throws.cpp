#include "filter/prose/throws.hpp"

#include "filter/base/text.hpp"

namespace tabook::prose {
namespace {

using enum Role;

/// The name that one of the sheet's rules sets to 1 for a high `score`, and to 0 for a low one. Or nothing.
std::string success_in(const NamedRule& rule, int score, const Game& game) {
    constexpr int far = 1000;
    constexpr int middling = 7;
    for (const WrittenRule& step : rule.steps)
        for (const Clause& clause : step.clauses) {
            if (clause.verb != Clause::Verb::let || !rules::reads(clause.amount, score)) continue;
            rules::Values values(game.program.variables.size());
            values[Game::roll] = middling;
            const auto outcome = [&](int value) {
                rules::item(values, score) = value;
                return rules::evaluate(clause.amount, values, game.program.tables, [](int) { return 2; });
            };
            if (outcome(far) == 1 && outcome(-far) == 0) return game.variable(clause.variable).key;
        }
    return {};
}

/// If it tests some score.
std::optional<Throw> as_test(const NamedRule& rule, Words words, const Game& game) {
    if (!rule.parameters.empty() && !rule.is_instance) return std::nullopt;
    for (const int score : game.program.variables_of(rules::Variable::Kind::score))
        if (std::string success = success_in(rule, score, game); !success.empty())
            return Throw{words, true, score, rule.key, std::move(success)};
    return std::nullopt;
}

std::optional<Throw> written_throw(Words word, const Game& game) {
    for (const Clause& clause : word[0].rule->clauses) {
        std::optional<Throw> found;
        if (clause.verb == Clause::Verb::roll) found = Throw{word};
        if (clause.verb == Clause::Verb::call) found = as_test(game.named[clause.target], word, game);
        if (!found) continue;
        found->written = true;
        return found;
    }
    return std::nullopt;
}

Throw test_of(Words words, const Game& game) {
    std::vector<Throw> fitting;
    for (const NamedRule& rule : game.named)
        if (auto test = as_test(rule, words, game); test && !rule.is_instance && test->score == words.back().variable)
            fitting.push_back(std::move(*test));
    return fitting.size() == 1 ? fitting[0] : Throw{words, true, words.back().variable};
}

/// `clause` begins with the verb, and `at` is after the dice.
Throw roll_of(Words clause, std::size_t at, std::string amount, const Game& game) {
    const std::size_t verb = skip(clause, at, also, pause);
    if (verb < clause.size() && clause[verb].is(gain, lose)) {
        const std::size_t added = skip(clause, verb + 1, filler);
        const std::size_t next = skip(clause, added + 1, filler, points, article);
        // "Add your SKILL", but not "add to your SKILL".
        if (added < clause.size() && (clause[added].is(number) || (clause[added].is(score) && added <= verb + 2)) &&
            (next >= clause.size() || !clause[next].is(score))) {
            append(amount, clause[verb].is(gain) ? " + " : " - ",
                   clause[added].is(number) ? cat(clause[added].value) : game.variable(clause[added].variable).key);
            at = added + 1;
        }
    }
    const Word* against = has(clause.subspan(at), compare) ? first_of(clause.subspan(at), score) : nullptr;
    return {clause.first(at), false, against != nullptr ? against->variable : rules::none, "roll " + amount};
}

std::optional<Throw> throw_at(Words words, const Game& game) {
    const Word& verb = words[0];
    if (verb.is(rule)) return written_throw(words.first(1), game);
    if (verb.is(call))
        if (auto test = as_test(rules::item(game.named, verb.value), words.first(1), game)) return test;
    std::size_t at = 1;
    while (at < words.size() && words[at].is(filler, article, you) && !words[at].is(number, score, die)) ++at;
    if (at == words.size()) return std::nullopt;
    if (verb.is(test) && words[at].is(score)) return test_of(words.first(at + 1), game);
    if (!verb.is(roll)) return std::nullopt;
    if (words[at].is(dice)) return roll_of(words, at + 1, cat(words[at].value, 'd', words[at].sides), game);
    if (const std::size_t noun = skip(words, at + 1, filler); noun < words.size() && words[noun].is(die) &&
                                                              words[at].is(number) && words[at].value > 0 &&
                                                              words[at].value <= rules::most_dice)
        return roll_of(words, noun + 1, cat(words[at].value, "d6"), game);
    if (!words[at].is(die)) return std::nullopt;
    // "Roll a die" says how many, and "roll the dice" does not.
    const bool single = at > 1 && words[at - 1].is(article) && words[at - 1].text().size() == 1;
    return single ? roll_of(words, at + 1, "1d6", game) : Throw{words.first(at + 1)};
}

} // namespace

std::optional<Throw> throw_in(Words clause, const Game& game) {
    for (std::size_t at = 0; at < clause.size(); ++at)
        if (clause[at].is(rule, call, test, roll))
            if (auto found = throw_at(clause.subspan(at), game)) return found;
    return std::nullopt;
}

} // namespace tabook::prose
