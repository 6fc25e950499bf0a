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

std::size_t index_of(Clauses clauses, Verb verb, std::size_t from = 0) {
    return static_cast<std::size_t>(std::ranges::find(clauses.subspan(from), verb, &Clause::verb) - clauses.begin());
}

/// With an `if` before them for each price that is needed sooner than its place among them would suggest.
std::vector<Clause> priced(const Game& game, Clauses steps) {
    std::vector<Clause> clauses;
    for (const Price& price : prices_of(game, steps, steps.empty() ? Place{} : steps[0].place)) {
        if (!price.in_advance || !price.is_fixed()) continue;
        if (price.kind != rules::none) throw Unwordable{};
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

Nodes RuleWords::change(const Clause& clause) const {
    if (clause.kind != rules::none)
        return phrase(clause.verb == Verb::lose_all ? "rule-lose-all-kind"
                      : clause.verb == Verb::pay    ? "rule-pay-kind"
                                                    : "rule-lose-kind",
                      {{"amount", simple(clause.amount, false)}, {"kind", game_.kind(clause.kind).name}});
    if (clause.variable == rules::none) return phrase("rule-lose-items");
    const std::string counted =
        clause.verb == Verb::gain ? described(clause.variable, clause.amount) : name(clause.variable, clause.amount);
    const rules::Variable& variable = game_.variable(clause.variable);
    if (variable.is_passing()) throw Unwordable{};
    if (variable.is_mark()) {
        if (clause.amount != rules::number(1) || clause.verb == Verb::set) throw Unwordable{};
        const bool word = variable.kind == Kind::codeword;
        return phrase(clause.verb == Verb::gain  ? (word ? "rule-note" : "rule-take")
                      : word                     ? "rule-forget"
                      : clause.verb == Verb::pay ? "rule-give"
                                                 : "rule-drop",
                      {{"name", counted}});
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
                   {"name", counted},
                   {"score", name(clause.variable)}});
}

Nodes RuleWords::plain_number(std::size_t section) const {
    Nodes number = number_(section);
    return number.size() == 1 && number[0].is<Link>() ? std::move(number[0].children) : number;
}

Nodes RuleWords::with_arguments(const NamedRule& rule) const {
    Wording::Slots slots;
    for (const Argument& argument : rule.arguments) {
        const Amount& amount = argument.amount;
        slots.emplace_back(argument.parameter, argument.section          ? plain_number(*argument.section)
                                               : !argument.table.empty() ? only_text(argument.table)
                                               : amount.op == Op::places ? only_text(game_.kind(amount.value).name)
                                               : amount.op == Op::variable && !game_.variable(amount.value).is_passing()
                                                   ? only_text(name(amount.value))
                                                   : only_text(simple(amount, true)));
    }
    return filled_in(plain_text(as_clause(rule.say)), slots);
}

Nodes RuleWords::call(const NamedRule& rule) const {
    if (!rule.arguments.empty()) return with_arguments(rule);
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
    case Verb::note: return wording_.nodes("rule-note-number", {{"number", plain_number(clause.target)}});
    case Verb::go_back: return phrase("rule-return");
    case Verb::choose: return phrase("rule-choose", {{"amount", simple(clause.amount, true)}});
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
        push_spaced(inner, steps(rest.first(length), before == terms && !branches), "; ");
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
        push_spaced(out, capitalised(steps(clauses.first(length))));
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
    const Clause go{.verb = rule.has(Verb::must) ? Verb::must : Verb::go, .target = target.value_or(0)};
    if (const Clause* own = own_words(rule)) {
        Nodes words = as_clause(own->text);
        if (target) push(words, text_node(", "));
        if (target) push_all(words, step(go));
        return words;
    }
    return attempt([&] {
        for (const Clause& clause : priced(game_, effects_of(rule)))
            if (clause.verb != Verb::must) clauses.push_back(clause);
        if (target) clauses.push_back(go);
        return steps(clauses);
    });
}

std::optional<Nodes> RuleWords::lead(const WrittenRule& rule) const {
    const Clause* own = own_words(rule);
    return attempt([&] {
        return wording_.nodes(
            "rule-lead", {{"condition", capitalised(own != nullptr ? as_clause(own->text) : steps(rule.clauses))}});
    });
}

std::optional<Nodes> RuleWords::all_sentences(const WrittenRules& list, const std::string& say, bool has_price) const {
    if (!say.empty()) return only_text(say);
    return attempt([&] {
        Nodes out;
        for (const WrittenRule& rule : list) {
            auto words = sentence(out.empty() && has_price ? WrittenRule{priced(game_, rule.clauses)} : rule);
            if (!words) throw Unwordable{};
            push_spaced(out, std::move(*words));
        }
        return out;
    });
}

std::optional<Nodes> RuleWords::use(const SheetEntry& entry) const { return all_sentences(entry.use, entry.say, true); }

std::optional<Nodes> RuleWords::gift(const SheetEntry& talent) const {
    return all_sentences(talent.gift, talent.say, false);
}

std::optional<std::string> RuleWords::limit(int kind) const {
    if (!game_.kind(kind).say.empty()) return game_.kind(kind).say;
    const auto words = attempt([&] {
        return phrase("sheet-limit", {{"amount", places(rules::item(game_.program.kinds, kind).limit.value())}});
    });
    return words ? std::optional(plain_text(*words)) : std::nullopt;
}

Nodes RuleWords::facts(int variable, bool with_use) const {
    const rules::Variable& own = game_.variable(variable);
    Nodes out;
    const auto add = [&](const char* key, const Wording::Slots& slots) {
        push_spaced(out, wording_.nodes(key, slots));
    };
    const auto add_bound = [&](const char* key, int value) {
        add(key, {{"amount", only_text(formula(rules::number(value)))}});
    };
    if (own.kind == Kind::score && own.min != 0) add_bound("sheet-min", own.min);
    if (own.capped) add("sheet-capped", {});
    if (own.kind == Kind::score && own.max != rules::largest_value) add_bound("sheet-max", own.max);
    if (own.zero != rules::none) add("sheet-zero", {{"number", number_(static_cast<std::size_t>(own.zero))}});
    if (const SheetEntry& entry = game_.entry(variable); !entry.use.empty() && with_use)
        add("sheet-use", {{"steps", use(entry).value_or(Nodes{})}});
    return out;
}

Nodes RuleWords::facts_of_gains(const WrittenRule& rule) const {
    Nodes out;
    for (const Clause& clause : rule.clauses) {
        if (clause.verb != Verb::gain ||
            (!game_.variable(clause.variable).is_mark() && game_.entry(clause.variable).listed))
            continue;
        Nodes own = facts(clause.variable);
        if (!own.empty()) push(out, text_node(" "));
        push_all(out, std::move(own));
    }
    return out;
}

} // namespace tabook
