// Names, amounts and conditions in words: that part of `RuleWords`.
#include "filter/base/text.hpp"
#include "formats/compose/rule_words.hpp"

#include <map>

namespace tabook {
namespace {

using rules::Amount;
using rules::Op;
using Kind = rules::Variable::Kind;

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

} // namespace

std::string RuleWords::name(int variable, const Amount& count) const {
    const SheetEntry& entry = game_.entry(variable);
    if (game_.variable(variable).kind == Kind::start)
        return wording_.fill("rule-start", {{"score", entry.general_name()}});
    return count == rules::number(1) ? entry.name : entry.general_name();
}

std::string RuleWords::particulars(int variable) const {
    const SheetEntry& entry = game_.entry(variable);
    std::vector<std::string> parts;
    parts.reserve(entry.kinds.size());
    for (const int kind : entry.kinds) parts.push_back(game_.kind(kind).name);
    if (entry.size != 1) parts.push_back(wording_.fill("rule-size", {{"amount", cat(entry.size)}}));
    if (entry.bonus != 0)
        parts.push_back(wording_.fill(
            "rule-bonus", {{"amount", cat(entry.bonus > 0 ? "+" : "", formula(rules::number(entry.bonus)))}}));
    return join(parts, ", ");
}

std::string RuleWords::described(int variable, const Amount& count) const {
    const std::string more = particulars(variable);
    return more.empty() ? name(variable, count)
                        : wording_.fill("rule-link", {{"label", name(variable, count)}, {"terms", more}});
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
    case Op::places:
    case Op::things: return wording_.fill("rule-places", {{"kind", game_.kind(amount.value).name}});
    case Op::best: return wording_.fill("rule-best", {{"kind", game_.kind(amount.value).name}});
    case Op::total: return wording_.fill("rule-total", {{"kind", game_.kind(amount.value).name}});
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
        if (!plain && !dice && !((score || part.members) && with_scores)) throw Unwordable{};
    });
    return formula(amount);
}

std::string RuleWords::comparison(const Amount& amount, bool holds) const {
    const bool mirrored = amount.op != Op::within && amount.parts[0].op != Op::variable && !amount.parts[0].members;
    const Amount& subject = amount.parts[mirrored ? 1 : 0];
    const Amount& measure = amount.parts[mirrored ? 0 : 1];
    const bool rolled = subject == rules::variable(Game::roll);
    const bool score = subject.op == Op::variable && game_.variable(subject.value).kind == Kind::score;
    if (!rolled && !score && !subject.members && subject != rules::variable(Game::round_number)) throw Unwordable{};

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
    if (subject.members) return wording_.fill("rule-sum-is", {{"sum", formula(subject)}, {"amount", words}});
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
    if (amount.op == Op::places)
        return wording_.fill(holds ? "rule-has-kind" : "rule-lacks-kind", {{"kind", game_.kind(amount.value).name}});
    if (amount.op != Op::variable) throw Unwordable{};
    if (amount.value == Game::first) return wording_.text(holds ? "rule-first" : "rule-not-first");
    const rules::Variable& variable = game_.variable(amount.value);
    if (variable.kind == Kind::score && variable.min >= 0)
        return comparison(rules::combine(holds ? Op::at_least : Op::equal, amount, rules::number(holds ? 1 : 0)), true);
    if (variable.kind == Kind::veteran) return wording_.text(holds ? "rule-veteran" : "rule-not-veteran");
    if (!variable.is_mark()) throw Unwordable{};
    return wording_.fill(cat(holds ? "rule-has" : "rule-lacks", variable.kind == Kind::codeword ? "-word" : ""),
                         {{"name", name(amount.value)}});
}

std::string RuleWords::places(const Amount& limit) const {
    if (limit.op == Op::add) return cat(places(limit.parts[0]), no_break_space, "+ ", places(limit.parts[1]));
    const auto is_mark = [&](const Amount& part) {
        return part.op == Op::variable && game_.variable(part.value).is_mark();
    };
    const auto only_with = [&](const Amount& count, const Amount& mark) {
        return wording_.fill(
            "rule-link",
            {{"label", simple(count, true)},
             {"terms", wording_.fill("rule-only-if", {{"condition", condition(mark, true, Op::number)}})}});
    };
    if (is_mark(limit)) return only_with(rules::number(1), limit);
    for (const std::size_t side : {0UL, 1UL})
        if (limit.op == Op::multiply && is_mark(limit.parts[side]))
            return only_with(limit.parts[1 - side], limit.parts[side]);
    return simple(limit, true);
}

} // namespace tabook
