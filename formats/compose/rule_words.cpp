#include "formats/compose/rule_words.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/terms.hpp"

#include <algorithm>
#include <map>

namespace tabook {
namespace {

using rules::Amount;
using rules::Op;
using Kind = rules::Variable::Kind;
using Verb = Clause::Verb;

/// Thrown by the parts of a wording, and caught for the whole.
struct Unwordable {};

std::optional<Nodes> attempt(const std::function<Nodes()>& word) {
    try {
        return word();
    } catch (const Unwordable&) {
        return std::nullopt;
    }
}

Nodes capitalised(Nodes nodes) {
    if (auto* text = nodes.empty() ? nullptr : nodes[0].as<Text>()) {
        std::size_t end = 0;
        next_code_point(text->text, end);
        text->text.replace(0, end, upper_case(text->text.substr(0, end)));
    }
    return nodes;
}

/// The author's words as a part of one of our sentences.
Nodes as_clause(std::string_view words) {
    return only_text(std::string(words.substr(0, words.find_last_not_of(".:") + 1)));
}

const Clause* own_words(const WrittenRule& rule) {
    const auto found = std::ranges::find(rule.clauses, Verb::say, &Clause::verb);
    return found == rule.clauses.end() ? nullptr : &*found;
}

/// A relation's phrase, what it is when it does not hold, and what it is when its sides change places.
struct Relation {
    std::string_view phrase;
    Op opposite;
    Op mirrored;
};
const std::map<Op, Relation>& relations() {
    static const std::map<Op, Relation> all{{Op::equal, {"rule-exactly", Op::unequal, Op::equal}},
                                            {Op::unequal, {"rule-other", Op::equal, Op::unequal}},
                                            {Op::less, {"rule-less", Op::at_least, Op::greater}},
                                            {Op::at_most, {"rule-at-most", Op::greater, Op::at_least}},
                                            {Op::greater, {"rule-more", Op::at_most, Op::less}},
                                            {Op::at_least, {"rule-at-least", Op::less, Op::at_most}}};
    return all;
}

int binding(const Amount& amount) {
    if (amount.op == Op::add || amount.op == Op::subtract) return 1;
    if (amount.op == Op::multiply || amount.op == Op::divide) return 2;
    return amount.op >= Op::equal ? 0 : 3;
}

std::size_t index_of(Clauses clauses, Verb verb, std::size_t from = 0) {
    return static_cast<std::size_t>(std::ranges::find(clauses.subspan(from), verb, &Clause::verb) - clauses.begin());
}

/// With an `if` before them for each price that is needed sooner than its place among them would suggest.
std::vector<Clause> priced(const Game& game, Clauses steps) {
    std::vector<Clause> clauses;
    for (const Price& price : prices_of(game, steps, steps.empty() ? Place{} : steps[0].place)) {
        if (!price.in_advance || !price.is_fixed()) continue;
        const rules::Variable& paid = game.variable(price.variable);
        const Amount held = rules::variable(price.variable);
        const int least = rules::evaluate(price.amount, {}, game.program.tables) + std::max(paid.min, 0);
        clauses.push_back({.amount = paid.is_mark() ? held : rules::combine(Op::at_least, held, rules::number(least))});
    }
    clauses.insert(clauses.end(), steps.begin(), steps.end());
    return clauses;
}

/// How many clauses make the first sentence. Each `else` begins one, unless it is a part of an offer.
std::size_t sentence_length(Clauses clauses, bool is_first) {
    const std::size_t otherwise = index_of(clauses, Verb::otherwise, 1);
    const auto may = static_cast<std::size_t>(std::ranges::find_if(clauses, &Clause::is_offer) - clauses.begin());
    if (otherwise == clauses.size() || index_of(clauses, Verb::when, may) > otherwise) return otherwise;
    // In a rule that is no mere offer, that `else` answers an `if` before the `may` as well.
    if (index_of(clauses, Verb::when) < may && !(is_first && is_offer({{{clauses.begin(), clauses.end()}}})))
        throw Unwordable{};
    return clauses.size();
}

} // namespace

Nodes RuleWords::phrase(std::string_view key, const Pairs& slots) const { return only_text(wording_.fill(key, slots)); }

std::string RuleWords::name(int variable, const Amount& count) const {
    const SheetEntry& entry = game_.entry(variable);
    if (game_.variable(variable).kind == Kind::start)
        return wording_.fill("rule-start", {{"score", entry.general_name()}});
    return count == rules::number(1) ? entry.name : entry.general_name();
}

std::string RuleWords::formula(const Amount& amount) const {
    static const std::map<Op, std::string_view> signs{{Op::add, "+"},      {Op::subtract, "−"}, {Op::multiply, "×"},
                                                      {Op::divide, "÷"},   {Op::equal, "="},    {Op::unequal, "≠"},
                                                      {Op::less, "<"},     {Op::at_most, "≤"},  {Op::greater, ">"},
                                                      {Op::at_least, "≥"}, {Op::both, "∧"},     {Op::either, "∨"}};
    const auto part = [&](std::size_t index, int least) {
        const Amount& inner = amount.parts[index];
        return binding(inner) < least ? cat('(', formula(inner), ')') : formula(inner);
    };
    switch (amount.op) {
    case Op::number: return amount.value < 0 ? cat("−", -amount.value) : cat(amount.value);
    case Op::variable: return wording_.fill("rule-your", {{"score", name(amount.value)}});
    case Op::dice:
    case Op::exploding_dice: {
        const std::string dice = wording_.fill(
            "rule-dice", {{"count", part(0, amount.parts[0].op == Op::number ? 0 : 4)}, {"sides", cat(amount.value)}});
        if (amount.op == Op::dice) return dice;
        return wording_.fill(amount.parts[0] == rules::number(1) ? "rule-highest-again" : "rule-alike-again",
                             {{"dice", dice}});
    }
    case Op::negate: return "−" + part(0, 3);
    case Op::invert: return "¬" + part(0, 3);
    case Op::within: return cat(part(1, 1), " ≤ ", part(0, 1), " ≤ ", part(2, 1));
    case Op::table:
        return cat(game_.table_keys[static_cast<std::size_t>(amount.value)], '[', part(0, 0),
                   amount.parts.size() > 1 ? ", " + part(1, 0) : "", ']');
    case Op::least:
    case Op::most: return cat(amount.op == Op::least ? "min(" : "max(", part(0, 0), ", ", part(1, 0), ')');
    default:
        return cat(part(0, binding(amount)), no_break_space, signs.at(amount.op), ' ', part(1, binding(amount) + 1));
    }
}

/// The formula of sums and products of numbers and dice.
std::string RuleWords::simple(const Amount& amount, bool with_scores) const {
    // What `check` offers for an amount that can fall below 0.
    for (const std::size_t side : {0UL, 1UL})
        if (amount.op == Op::most && amount.parts[side].op == Op::number)
            return wording_.fill(
                "rule-link", {{"label", simple(amount.parts[1 - side], with_scores)},
                              {"terms", wording_.fill("rule-at-least", {{"amount", formula(amount.parts[side])}})}});
    rules::each_part(amount, [&](const Amount& part) {
        const bool score = part.op == Op::variable && (game_.variable(part.value).kind == Kind::score ||
                                                       game_.variable(part.value).kind == Kind::start);
        const bool dice = (part.op == Op::dice || part.op == Op::exploding_dice) && part.parts[0].op == Op::number;
        const bool plain =
            part.op == Op::number || part.op == Op::negate || binding(part) == 1 || part.op == Op::multiply;
        if (!plain && !dice && !(score && with_scores)) throw Unwordable{};
    });
    return formula(amount);
}

std::string RuleWords::comparison(const Amount& amount, bool holds) const {
    const bool mirrored = amount.op != Op::within && amount.parts[0].op != Op::variable;
    const Amount& subject = amount.parts[mirrored ? 1 : 0];
    const Amount& measure = amount.parts[mirrored ? 0 : 1];
    if (subject.op != Op::variable) throw Unwordable{};
    const bool rolled = subject.value == Game::roll;
    const bool score = game_.variable(subject.value).kind == Kind::score;
    if (!rolled && !score && subject.value != Game::round_number) throw Unwordable{};

    std::string words = simple(measure, !score);
    if (amount.op == Op::within) {
        words += "–" + simple(amount.parts[2], false);
        if (!holds) words = wording_.fill("rule-other", {{"amount", words}});
    } else {
        Op op = mirrored ? relations().at(amount.op).mirrored : amount.op;
        if (!holds) op = relations().at(op).opposite;
        if (score && op == Op::equal && measure == rules::number(0))
            return wording_.fill("rule-has-none", {{"score", name(subject.value)}});
        words = wording_.fill(relations().at(op).phrase, {{"amount", words}});
    }
    if (!score) return wording_.fill(rolled ? "rule-roll-is" : "rule-round-is", {{"amount", words}});
    return wording_.fill("rule-score-is", {{"amount", words},
                                           {"name", name(subject.value, amount.op == Op::within ? amount : measure)},
                                           {"score", name(subject.value)}});
}

/// `within` is the `and` or `or` that the amount is a side of. Words have no brackets, so the two do not mix.
std::string RuleWords::condition(const Amount& amount, bool holds, Op within) const {
    if (amount.op == Op::invert) return condition(amount.parts[0], !holds, within);
    if (amount.op == Op::both || amount.op == Op::either) {
        const Op op = (amount.op == Op::both) == holds ? Op::both : Op::either;
        if (within != Op::number && within != op) throw Unwordable{};
        return wording_.fill(
            op == Op::both ? "rule-and" : "rule-or",
            {{"first", condition(amount.parts[0], holds, op)}, {"second", condition(amount.parts[1], holds, op)}});
    }
    if (amount.op == Op::within || relations().contains(amount.op)) return comparison(amount, holds);
    if (amount.op != Op::variable) throw Unwordable{};
    if (amount.value == Game::first) return wording_.text(holds ? "rule-first" : "rule-not-first");
    const rules::Variable& variable = game_.variable(amount.value);
    if (variable.kind == Kind::score && variable.min >= 0)
        return comparison(rules::combine(holds ? Op::at_least : Op::equal, amount, rules::number(holds ? 1 : 0)), true);
    if (!variable.is_mark()) throw Unwordable{};
    return wording_.fill(cat(holds ? "rule-has" : "rule-lacks", variable.kind == Kind::codeword ? "-word" : ""),
                         {{"name", name(amount.value)}});
}

Nodes RuleWords::change(const Clause& clause) const {
    if (clause.variable == rules::none) return phrase("rule-lose-items");
    const rules::Variable& variable = game_.variable(clause.variable);
    if (variable.is_passing()) throw Unwordable{};
    if (variable.is_mark()) {
        if (clause.amount != rules::number(1) || clause.verb == Verb::set) throw Unwordable{};
        const bool word = variable.kind == Kind::codeword;
        return phrase(clause.verb == Verb::gain  ? (word ? "rule-note" : "rule-take")
                      : word                     ? "rule-forget"
                      : clause.verb == Verb::pay ? "rule-give"
                                                 : "rule-drop",
                      {{"name", name(clause.variable)}});
    }
    const bool restores = clause.verb == Verb::set && variable.kind == Kind::score &&
                          clause.amount == rules::variable(rules::start_of(clause.variable));
    static const std::map<Verb, std::string_view> phrases{{Verb::gain, "rule-gain"},
                                                          {Verb::lose, "rule-lose"},
                                                          {Verb::pay, "rule-pay"},
                                                          {Verb::lose_all, "rule-lose-all"},
                                                          {Verb::set, "rule-set"}};
    return phrase(restores ? "rule-restore" : phrases.at(clause.verb),
                  {{"amount", simple(clause.amount, clause.verb == Verb::set)},
                   {"name", name(clause.variable, clause.amount)},
                   {"score", name(clause.variable)}});
}

Nodes RuleWords::call(const NamedRule& rule) const {
    if (!rule.say.empty()) return as_clause(rule.say);
    // Its conditions would seem to govern what follows the call.
    std::vector<Clause> clauses;
    for (const WrittenRule& each : rule.steps) {
        if (each.has(Verb::when) || each.has(Verb::may) || each.has(Verb::may_often) || each.has(Verb::call))
            throw Unwordable{};
        clauses.insert(clauses.end(), each.clauses.begin(), each.clauses.end());
    }
    return steps(clauses);
}

Nodes RuleWords::step(const Clause& clause) const {
    switch (clause.verb) {
    case Verb::roll: return phrase("rule-roll", {{"amount", simple(clause.amount, true)}});
    case Verb::go: return wording_.nodes("rule-go", {{"number", number_(clause.target)}});
    case Verb::must: return wording_.nodes("rule-go-now", {{"number", number_(clause.target)}});
    case Verb::call: return call(game_.named[clause.target]);
    case Verb::let:
    case Verb::say: throw Unwordable{};
    default: return change(clause);
    }
}

/// `continues` says that they are only for a reader who has done the steps before them.
Nodes RuleWords::conditional(Clauses clauses, bool continues) const {
    Amount all = rules::number(1);
    for (; !clauses.empty() && clauses[0].verb == Verb::when; clauses = clauses.subspan(1))
        all = rules::all_of(std::move(all), clauses[0].amount);
    std::string words = wording_.text("rule-did");
    if (!continues)
        words = condition(all, true, Op::number);
    else if (all != rules::number(1))
        words = wording_.fill("rule-and", {{"first", words}, {"second", condition(all, true, Op::both)}});
    return wording_.nodes(clauses.empty() ? "rule-only-if" : "rule-if",
                          {{"condition", only_text(words)}, {"steps", steps(clauses, true)}});
}

Nodes RuleWords::offer(Clauses clauses) const {
    const bool once = clauses[0].verb == Verb::may;
    const char* key = once ? "rule-may" : "rule-may-often";
    std::vector<Clause> all = priced(game_, clauses.subspan(1));
    const bool branches = index_of(all, Verb::otherwise) < all.size();
    const auto first_step = std::ranges::find_if(all, [](const Clause& clause) { return clause.verb != Verb::when; });
    if (first_step == all.begin() && !branches && (all.empty() || !all[0].is_offer()))
        return wording_.nodes(key, {{"steps", steps(all, true)}});
    const auto terms = static_cast<std::size_t>(first_step - all.begin());
    // A price is no part of the first branch alone.
    const std::size_t before = once && !branches ? terms : branches ? all.size() + 1 - clauses.size() : 0;
    Nodes inner;
    for (Clauses rest = Clauses(all).subspan(before); !rest.empty();) {
        const std::size_t length = index_of(rest, Verb::otherwise, 1);
        if (!inner.empty()) push(inner, text_node("; "));
        push_all(inner, steps(rest.first(length), before == terms && !branches));
        rest = rest.subspan(length);
    }
    if (branches || before == 0) inner = wording_.nodes("rule-following", {{"steps", std::move(inner)}});
    Nodes words = wording_.nodes(key, {{"steps", std::move(inner)}});
    if (before == 0) return words;
    Amount open = rules::number(1);
    for (const Clause& clause : Clauses(all).first(before)) open = rules::all_of(std::move(open), clause.amount);
    return wording_.nodes("rule-if",
                          {{"condition", only_text(condition(open, true, Op::number))}, {"steps", std::move(words)}});
}

Nodes RuleWords::steps(Clauses clauses, bool governed) const {
    if (clauses.empty()) return {};
    const Clause& first = clauses[0];
    const Clauses rest = clauses.subspan(1);
    if (first.verb == Verb::when) return conditional(clauses, false);
    if (first.is_offer()) return offer(clauses);
    if (first.verb == Verb::otherwise)
        return wording_.nodes(rest.empty() ? "rule-only-else" : "rule-else", {{"steps", steps(rest, true)}});
    Nodes out = step(first);
    if (rest.empty()) return out;
    const auto breaks = [](const Clause& clause) { return clause.verb == Verb::when || clause.is_offer(); };
    if (breaks(rest[0])) {
        push(out, text_node("; "));
        push_all(out, governed ? conditional(rest, true) : steps(rest));
    } else if (rest.size() == 1 || breaks(rest[1])) {
        out = wording_.nodes("rule-and", {{"first", std::move(out)}, {"second", steps(rest, governed)}});
    } else {
        push(out, text_node(", "));
        push_all(out, steps(rest, governed));
    }
    return out;
}

Nodes RuleWords::sentences(Clauses clauses) const {
    Nodes out;
    while (!clauses.empty()) {
        const std::size_t length = sentence_length(clauses, out.empty());
        if (!out.empty()) push(out, text_node(" "));
        push_all(out, capitalised(steps(clauses.first(length))));
        if (const std::string words = plain_text(out); !words.ends_with('!') && !words.ends_with('?'))
            push(out, text_node("."));
        clauses = clauses.subspan(length);
    }
    return out;
}

std::optional<Nodes> RuleWords::sentence(const WrittenRule& rule) const {
    if (const Clause* own = own_words(rule)) return only_text(own->text);
    return attempt([&] { return sentences(rule.clauses); });
}

std::optional<Nodes> RuleWords::terms(const WrittenRule& rule, std::optional<std::size_t> target) const {
    // A choice's conditions are judged before any of its steps, wherever they stand.
    std::vector<Clause> clauses = rule.clauses;
    std::erase_if(clauses, [](const Clause& each) { return each.verb != Verb::when && each.verb != Verb::otherwise; });
    std::stable_partition(clauses.begin(), clauses.end(),
                          [](const Clause& each) { return each.verb == Verb::otherwise; });
    for (const Clause& clause : priced(game_, effects_of(rule)))
        if (clause.verb != Verb::must) clauses.push_back(clause);
    const Clause go{.verb = rule.has(Verb::must) ? Verb::must : Verb::go, .target = target.value_or(0)};
    if (const Clause* own = own_words(rule)) {
        Nodes words = as_clause(own->text);
        if (target) push(words, text_node(", "));
        if (target) push_all(words, step(go));
        return words;
    }
    if (target) clauses.push_back(go);
    return attempt([&] { return steps(clauses); });
}

std::optional<Nodes> RuleWords::lead(const WrittenRule& rule) const {
    const Clause* own = own_words(rule);
    return attempt([&] {
        return wording_.nodes(
            "rule-lead", {{"condition", capitalised(own != nullptr ? as_clause(own->text) : steps(rule.clauses))}});
    });
}

std::optional<Nodes> RuleWords::use(const SheetEntry& entry) const {
    if (!entry.say.empty()) return only_text(entry.say);
    Nodes out;
    for (const WrittenRule& rule : entry.use) {
        auto words = sentence(out.empty() ? WrittenRule{priced(game_, rule.clauses)} : rule);
        if (!words) return std::nullopt;
        if (!out.empty()) push(out, text_node(" "));
        push_all(out, std::move(*words));
    }
    return out;
}

} // namespace tabook
