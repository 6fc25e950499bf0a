#include "importers/twine/ledger.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/tokens.hpp"

namespace tabook::twine {
namespace {

struct Relation {
    std::string_view opposite;
    std::string_view words;
};

const Relation& relation_of(std::string_view sign) {
    static const std::map<std::string_view, Relation> all{{"=", {"!=", "is"}},           {"!=", {"=", "is not"}},
                                                          {"<", {">=", "is less than"}}, {">=", {"<", "is at least"}},
                                                          {">", {"<=", "is more than"}}, {"<=", {">", "is at most"}}};
    return all.at(sign);
}

/// `hasKey` as `has_key`.
std::string snake_case(std::string_view variable) {
    constexpr std::size_t longest = 28;
    std::string key;
    char previous = 0;
    for (const char c : variable) {
        const bool capital = c >= 'A' && c <= 'Z' && previous >= 'a' && previous <= 'z';
        if (!key.empty() && is_alnum(c) && (capital || !is_alnum(previous))) key += '_';
        if (is_alnum(c)) key += ascii_lower({&c, 1});
        previous = c;
    }
    return key.substr(0, longest);
}

} // namespace

std::string latch_key(long long index) { return cat("way_", index); }
std::string taken_key(std::size_t index) { return cat("way_taken_", index); }

void Ledger::add(const std::string& variable, bool is_score, bool can_be_negative) {
    const std::string plain = snake_case(variable);
    const bool taken = !draft::is_rule_name(plain) || plain.starts_with("way_");
    const std::string stem = taken ? "my_" + plain : plain;
    std::string key = stem;
    for (int again = 2; !keys_.insert(key).second; ++again) key = cat(stem, again);
    entries_[variable] = {key, taken && is_score && key == stem ? plain : key, is_score, can_be_negative};
}

void Ledger::set_start(const std::string& variable, const Expression& value) {
    entries_.at(variable).start = amount(value, Voice::rule, false);
}

std::string Ledger::amount(const Expression& value, Voice voice, bool rolled) const {
    const bool as_rule = voice == Voice::rule;
    if (value.op == Op::variable) return as_rule ? entries_.at(value.name).key : "your " + entries_.at(value.name).name;
    if (value.op == Op::roll || (value.op == Op::die && rolled)) return as_rule ? "roll" : "the roll";
    if (value.op == Op::die) return cat("1d", value.value);
    if (value.op != Op::arithmetic) return cat(value.value);
    const auto side = [&](std::size_t index) {
        const Expression& part = value.parts[index];
        const bool looser = part.op == Op::arithmetic && part.name != "*" && (value.name == "*" || index == 1);
        const std::string text = amount(part, voice, rolled);
        return looser || (part.op == Op::number && part.value < 0 && index == 1) ? cat('(', text, ')') : text;
    };
    return cat(side(0), ' ', value.name == "*" && !as_rule ? "×" : value.name, ' ', side(1));
}

/// `within` is the `and` or `or` that it is a side of. Words have no brackets, so tabook has none where the two mix.
Worded Ledger::test_of(const Expression& test, bool holds, std::string_view within) const {
    const std::string_view sign = holds ? "" : "not ";
    if (test.op == Op::negation) return test_of(test.parts[0], !holds, within);
    if (test.op == Op::truth)
        return {(test.value != 0) == holds ? "1" : "0",
                (test.value != 0) == holds ? "you read this" : "you do not read this", true};
    if (test.op == Op::first) return {cat(sign, "first"), cat("this is ", sign, "your first visit")};
    if (test.op == Op::latch) return {cat(sign, latch_key(test.value)), "you were told so above", true};
    if (test.op == Op::logic) {
        const std::string_view joint = (test.name == "and") == holds ? "and" : "or";
        const Worded left = test_of(test.parts[0], holds, joint);
        const Worded right = test_of(test.parts[1], holds, joint);
        const bool mixes = !within.empty() && within != joint;
        const auto both = [&](const std::string& one, const std::string& other) {
            return cat(mixes ? "(" : "", one, ' ', joint, ' ', other, mixes ? ")" : "");
        };
        return {both(left.rule, right.rule), both(left.words, right.words),
                mixes || left.needs_words || right.needs_words};
    }
    if (test.op == Op::variable && !is_score(test.name)) {
        const std::string& key = entries_.at(test.name).key;
        return {cat(sign, key), cat(holds ? "you have" : "you do not have", " the codeword ", upper_case(key))};
    }
    if (test.op != Op::comparison) return test_of(combined(Op::comparison, "!=", test, number(0)), holds, within);
    const Expression& left = test.parts[0];
    const Expression& right = test.parts[1];
    const bool of_truths = left.op == Op::variable ? !is_score(left.name)
                                                   : left.op != Op::number && left.op != Op::die &&
                                                         left.op != Op::roll && left.op != Op::arithmetic;
    if (of_truths) { // the survey admits only a comparison with true or false
        const bool mirrored = right.op != Op::truth;
        return test_of(mirrored ? right : left, holds == ((test.name == "=") == ((mirrored ? left : right).value != 0)),
                       within);
    }
    const std::string_view relation = holds ? test.name : relation_of(test.name).opposite;
    return {
        cat(amount(left, Voice::rule, true), ' ', relation, ' ', amount(right, Voice::rule, true)),
        cat(amount(left, Voice::words, true), ' ', relation_of(relation).words, ' ', amount(right, Voice::words, true)),
        left.op == Op::number || left.op == Op::arithmetic || right.op != Op::number};
}

Worded Ledger::condition(const Expression& test) const { return test_of(test, true, ""); }

Worded Ledger::change(const std::string& variable, const Expression& value) const {
    const Entry& entry = entries_.at(variable);
    if (!entry.is_score)
        return {cat(value.value != 0 ? "gain " : "lose ", entry.key),
                cat(value.value != 0 ? "note" : "cross out", " the codeword ", upper_case(entry.key))};
    if (value.op == Op::arithmetic && value.name != "*" && value.parts[0].op == Op::variable &&
        value.parts[0].name == variable) {
        const Expression& step = value.parts[1];
        const std::string words = cat(value.name == "+" ? "gain " : "lose ", amount(step, Voice::rule, false), ' ');
        if (step.op == Op::die || (step.op == Op::number && step.value > 0))
            return {words + entry.key, words + entry.name};
    }
    return {cat("set ", entry.key, " = ", amount(value, Voice::rule, false)),
            cat("set your ", entry.name, " to ", amount(value, Voice::words, false))};
}

std::string Ledger::sheet() const {
    std::string scores;
    std::vector<std::string> codewords;
    for (const auto& [variable, entry] : entries_)
        if (entry.is_score)
            append(scores, "    \"", entry.key, "\": {",
                   entry.name != entry.key ? cat("name: \"", entry.name, "\", ") : "", "start: ", entry.start,
                   entry.can_be_negative ? cat(", min: -", limits::rule_number) : "", "}\n");
        else
            codewords.push_back(cat('"', entry.key, '"'));
    return cat("sheet:\n", scores.empty() ? "" : "  scores:\n", scores,
               scores.empty() || !codewords.empty() ? cat("  codewords: [", join(codewords, ", "), "]\n") : "");
}

} // namespace tabook::twine
