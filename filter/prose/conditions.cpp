#include "filter/prose/conditions.hpp"

#include "filter/base/text.hpp"

namespace tabook::prose {
namespace {

using enum Role;
using Kind = Condition::Kind;

template <class... Roles> bool is_made_of(Words words, Roles... more) {
    return has_only(words, when, you, filler, article, pause, more...);
}

/// "The key and the lamp", "no key".
Condition held(Words words, const Game& game) {
    if (!is_made_of(words, have, no, thing, also, either) || (has(words, also) && has(words, either, no)))
        return {Kind::unknown};
    std::vector<std::string> keys;
    for (const Word& word : words)
        if (word.is(thing)) keys.push_back(game.variable(word.variable).key);
    if (!has(words, have, no) || (keys.size() > 1) != has(words, also, either)) return {Kind::unknown};
    const Condition owned{Kind::sheet, join(keys, has(words, also) ? " and " : " or ")};
    return has(words, no) ? Condition{Kind::sheet, owned.fails()} : owned;
}

/// "1, 3 or 6", "2-4", "between 2 and 5".
std::string roll_among(Words words) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!words[at].is(number)) continue;
        // In "eine 1", the first word is no number.
        if (words[at].is(article) && at + 1 < words.size() && words[at + 1].is(number)) continue;
        const bool is_range =
            at + 2 < words.size() && words[at + 2].is(number) && (words[at + 1].is(through) || has(words, between));
        parts.push_back(is_range ? cat("roll in ", words[at].value, "..", words[at + 2].value)
                                 : cat("roll = ", words[at].value));
        at += is_range ? 2 : 0;
    }
    return join(parts, " or ");
}

std::string sign_of(Words words, bool turned) {
    return cat(has(words, less) != turned ? "<" : ">", has(words, equal, either) ? "=" : "");
}

const Word* only_number(Words words) {
    const Word* found = nullptr;
    for (const Word& word : words)
        if (word.is(number) && (found == nullptr || found->is(article)))
            found = &word;
        else if (word.is(number))
            return nullptr;
    return found;
}

Condition compared_roll(Words words, const Situation& situation) {
    const Word* name = first_of(words, score);
    const Word* sign = first_of(words, less, more, equal);
    if (has(words, odd, even) && name == nullptr && sign == nullptr && count(words, odd, even) == 1)
        return {Kind::outcome, cat("roll - roll / 2 * 2 = ", has(words, odd) ? 1 : 0)};
    if (sign == nullptr && name == nullptr && has(words, number)) return {Kind::outcome, roll_among(words)};
    if (sign == nullptr || (has(words, number) && only_number(words) == nullptr)) return {Kind::unknown};
    const std::string against = name != nullptr      ? situation.game.variable(name->variable).key
                                : has(words, number) ? cat(only_number(words)->value)
                                                     : situation.against;
    if (against.empty()) return {Kind::unknown};
    const std::string relation = has(words, less, more) ? sign_of(words, name != nullptr && name < sign) : "=";
    return {Kind::outcome, cat("roll ", relation, ' ', against), false, against};
}

/// "If your STAMINA is 6 or less", "if you have 5 gold pieces".
Condition compared_score(Words words, const Game& game) {
    const Word* amount = only_number(words);
    const Word& name = *first_of(words, score);
    const bool is_counted = !game.entry(name.variable).plural.empty();
    if (amount == nullptr || has(words, result, roll) || !(has(words, less, more) || (is_counted && has(words, have))))
        return {Kind::unknown};
    return {Kind::sheet, cat(game.variable(name.variable).key, ' ',
                             has(words, less, more) ? sign_of(words, false) : ">=", ' ', amount->value)};
}

Condition compared(Words words, const Situation& situation) {
    if (!is_made_of(words, number, score, less, more, equal, through, between, odd, even, either, also, roll, result,
                    have, points, die) ||
        (has(words, less) && has(words, more)) || count(words, score) > 1 || (has(words, also) && !has(words, between)))
        return {Kind::unknown};
    if (has(words, score) && has(words, number)) return compared_score(words, situation.game);
    if (situation.thrown == nullptr || situation.thrown->is_test) return {Kind::unknown};
    return compared_roll(words, situation);
}

Condition wished(Words words, const Situation& situation) {
    const Words head = words.first(static_cast<std::size_t>(first_of(words, wish) - words.data()));
    const std::size_t end = skip_back(head, head.size(), filler, you);
    if (end == 0 || !head[end - 1].is(also)) return {Kind::choice};
    Condition needed = end > 1 ? read_condition(head.first(end - 1), situation) : Condition{};
    needed.optional = true;
    return needed.kind == Kind::sheet ? needed : Condition{Kind::choice};
}

} // namespace

std::string Condition::fails() const {
    if (holds.starts_with("not ") && !contains(holds.substr(4), " ")) return holds.substr(4);
    return contains(holds, " ") ? cat("not (", holds, ')') : "not " + holds;
}

std::size_t condition_size(Words clause) {
    if (clause[0].is(otherwise)) return 1;
    bool said = false; // what the condition is about
    for (std::size_t at = 0; at < clause.size(); ++at) {
        const Word& word = clause[at];
        const std::size_t next = skip(clause, at + 1, either, also, article);
        const bool in_list = at > 0 && word.text() == "," && clause[at - 1].is(number) && next < clause.size() &&
                             clause[next].is(number);
        const std::size_t wishing = skip(clause, next, you);
        const bool goes_on = next > at + 1 && wishing < clause.size() && clause[wishing].is(wish);
        if (word.is(turn, link, rule) || (word.is(pause) && !in_list && !goes_on && at > 0) ||
            (word.roles.none() && has(clause.first(at), success, failure)) ||
            (said && word.is(you, gain, lose) && !word.is(less) && !clause[at - 1].is(also)))
            return at;
        said = said || word.is(success, failure, number, thing, alive);
    }
    return clause.size();
}

Condition read_condition(Words words, const Situation& situation) {
    if (words[0].is(otherwise)) return {Kind::contrary};
    if (has(words, wish)) return wished(words, situation);
    if ((has(words, alive) || (has(words, win) && situation.fought)) && !has(words, no, round, score, thing) &&
        (!has(words, number) || has_only({first_of(words, number), 1}, article)))
        return {Kind::passing};
    if (has(words, success, failure)) {
        if (situation.thrown == nullptr || !situation.thrown->is_test ||
            !is_made_of(words, success, failure, no, have, test, result) || count(words, success, failure) > 1)
            return {Kind::unknown};
        return {Kind::outcome, cat(has(words, failure) != has(words, no) ? "not " : "", situation.thrown->success)};
    }
    if (has(words, thing)) return held(words, situation.game);
    if (has(words, number, less, more, equal, odd, even)) return compared(words, situation);
    if (!is_made_of(words, no, have)) return {Kind::unknown};
    return {has(words, no) ? Kind::contrary : Kind::likewise};
}

} // namespace tabook::prose
