#include "importers/twine/code.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/twine/macros.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = Ledger::Kind;

struct Untranslatable {
    bool for_now = false; // it reads a variable of which nothing is known yet
};

struct Term {
    /// `visits` counts those to this passage, and `visited` those to another.
    enum class Type { number, truth, visits, visited } type = Type::number;
    std::string text{};
    std::optional<long long> value{};
    char joint = 0; // its outermost operator: 'a' for `and`, 'o' for `or`, '<' for a comparison, '+' for arithmetic
    bool simple = true;
    bool dice = false;

    [[nodiscard]] std::string enclosed() const { return joint == 0 ? text : cat('(', text, ')'); }
};
using Type = Term::Type;

Term constant(long long value, Type type = Type::number) {
    if (std::abs(value) > limits::rule_number) throw Untranslatable{};
    return {type, cat(value), value};
}

Term negated(const Term& term) {
    if (term.value) return constant(*term.value == 0 ? 1 : 0, Type::truth);
    if (term.joint == 0 && term.text.starts_with("not ")) return {Type::truth, term.text.substr(4)};
    return {Type::truth, "not " + term.enclosed(), {}, 0, term.simple && (term.joint == 0 || term.joint == '<'),
            term.dice};
}

/// Reads the expressions of all formats, as they differ in little but their words.
class Parser {
  public:
    Parser(std::string_view code, Ledger& ledger, const std::string& passage, std::string it = {})
        : rest_(trim(code)), ledger_(ledger), passage_(passage), it_(std::move(it)) {}

    Term whole() {
        Term term = joined('o');
        if (!rest_.empty()) throw Untranslatable{};
        return term;
    }

    Term truth_of(Term term) {
        if (term.type == Type::visits) throw Untranslatable{};
        if (term.type != Type::number) return term;
        return term.value ? constant(*term.value != 0 ? 1 : 0, Type::truth) : compared(term, "!=", constant(0));
    }

    std::string roll; // the one that a condition may have

  private:
    bool take(std::string_view word) {
        const bool within = is_alpha(word.back()) && rest_.size() > word.size() &&
                            (is_alnum(rest_[word.size()]) || rest_[word.size()] == '_');
        if (!rest_.starts_with(word) || within) return false;
        rest_ = trim(rest_.substr(word.size()));
        return true;
    }

    Term joined(char joint) {
        Term left = joint == 'o' ? joined('a') : inverted();
        while (joint == 'o' ? take("or") || take("||") : take("and") || take("&&")) {
            const Term first = truth_of(left);
            const Term second = truth_of(joint == 'o' ? joined('a') : inverted());
            if (first.value || second.value) throw Untranslatable{};
            const auto mixes = [&](const Term& side) {
                return (side.joint == 'a' || side.joint == 'o') && side.joint != joint;
            };
            const auto text = [&](const Term& side) { return mixes(side) ? side.enclosed() : side.text; };
            const bool simple = first.simple && second.simple && !mixes(first) && !mixes(second);
            left = {Type::truth, cat(text(first), joint == 'o' ? " or " : " and ", text(second)), {}, joint, simple};
        }
        return left;
    }

    Term inverted() {
        if (++depth_ > 4 * limits::rule_nesting) throw Untranslatable{};
        if (take("not") || take("!")) return negated(truth_of(inverted()));
        Term left = sum();
        static const Pairs signs{{"===", "="},  {"!==", "!="}, {"==", "="},   {"!=", "!="},     {"<=", "<="},
                                 {">=", ">="},  {"<", "<"},    {">", ">"},    {"is not", "!="}, {"isnot", "!="},
                                 {"is", "="},   {"eq", "="},   {"neq", "!="}, {"gte", ">="},    {"gt", ">"},
                                 {"lte", "<="}, {"lt", "<"}};
        for (const auto& [written, sign] : signs)
            if (take(written)) return compared(left, sign, sum());
        return left;
    }

    static bool holds(long long left, std::string_view sign, long long right) {
        return sign == "!=" ? left != right
                            : (left == right && sign.ends_with('=')) || (left < right && sign[0] == '<') ||
                                  (left > right && sign[0] == '>');
    }

    Term compared(Term left, const std::string& sign, const Term& right) {
        if (left.type == Type::number) {
            if (right.type != Type::number || right.dice || left.value || (left.dice && !roll.empty()))
                throw Untranslatable{};
            if (left.dice) roll = std::exchange(left, {Type::number, "roll"}).text;
            const bool simple = left.joint == 0 && right.value.has_value();
            return {Type::truth, cat(left.text, ' ', sign, ' ', right.text), {}, '<', simple};
        }
        // The rest can only be told to be their least, or more.
        if (!right.value) throw Untranslatable{};
        const long long least = left.type == Type::visits ? 1 : 0;
        const bool at_least = holds(least, sign, *right.value);
        const bool above = holds(least + 1, sign, *right.value);
        if (at_least == above || (left.type != Type::truth && above != holds(least + 2, sign, *right.value)))
            throw Untranslatable{};
        if (left.type == Type::visits) return at_least ? first() : negated(first());
        left.type = Type::truth;
        return above ? left : negated(left);
    }

    Term sum(bool of_products = true) {
        Term left = of_products ? sum(false) : single();
        while (!rest_.empty() && contains(of_products ? "+-" : "*", rest_.substr(0, 1))) {
            const char sign = rest_[0];
            take(rest_.substr(0, 1));
            const Term right = of_products ? sum(false) : single();
            if (left.type != Type::number || right.type != Type::number) throw Untranslatable{};
            const std::string first = of_products ? left.text : left.enclosed();
            const std::string text = cat(first, ' ', sign, ' ', sign == '+' ? right.text : right.enclosed());
            left = {Type::number, text, {}, '+', left.simple && right.simple, left.dice || right.dice};
        }
        return left;
    }

    Term first() {
        ledger_.need_rules();
        return {Type::truth, "first"};
    }

    /// `counts_this` says that the visit in hand is among them.
    Term visited(std::string_view argument, bool counts_this) {
        const auto name = string_in(argument);
        if (!name && !argument.empty()) throw Untranslatable{};
        if (name && *name != passage_) return {Type::visited, ledger_.visit_key(*name)};
        return counts_this ? Term{Type::visits} : negated(first());
    }

    Term called(const std::string& name, std::string_view arguments) {
        if (among(name, "visited hasvisited")) return visited(arguments, name == "visited" && !harlowe_);
        if (name == "trail.includes") return visited(arguments, false);
        if (name == "history" && arguments.empty() && take("contains")) {
            const std::string_view place = split_code(rest_, " )").empty() ? "" : split_code(rest_, " )")[0];
            const std::string_view quoted = place.substr(0, place.find(place.substr(0, 1), 1) + 1);
            return quoted.empty() || !take(quoted) ? throw Untranslatable{} : visited(quoted, false);
        }
        std::vector<long long> values;
        for (const std::string_view each : split_code(arguments, ","))
            values.push_back(parse_integer(each).value_or(limits::rule_number + 1LL));
        if (name == "random" && values.size() == 1) values.insert(values.begin(), 0);
        std::ranges::sort(values);
        const bool in_a_row =
            std::ranges::adjacent_find(values, [](long long a, long long b) { return b != a + 1; }) == values.end();
        if (values.size() < 2 || !(name == "random" ? values.size() == 2 : name == "either" && in_a_row))
            throw Untranslatable{};
        const long long sides = *constant(values.back()).value - *constant(values[0]).value + 1;
        if (sides < 2 || sides > limits::die_sides) throw Untranslatable{};
        ledger_.need_rules();
        const long long more = values[0] - 1;
        const std::string text = cat("1d", sides, more == 0 ? "" : cat(more > 0 ? " + " : " - ", std::abs(more)));
        return {.text = text, .joint = more == 0 ? '\0' : '+', .dice = true};
    }

    Term named(const std::string& name) {
        if (name == "true" || name == "false") return constant(name == "true" ? 1 : 0, Type::truth);
        if (among(name, "visits visit passage.visits")) return {Type::visits};
        if (const auto number = parse_integer(name)) return constant(*number);
        if (const std::string_view die = "random.d"; name.starts_with(die))
            return called("random", "1, " + name.substr(die.size()));
        if (name.empty() || contains(name, ".") || is_digit(name[0]) || (name == "it" && it_.empty()))
            throw Untranslatable{};
        const std::string& key = ledger_.key_of(name == "it" ? it_ : name);
        const Kind kind = ledger_.kind_of(key);
        if (kind != Kind::truth && kind != Kind::number) throw Untranslatable{kind == Kind::unknown};
        return {kind == Kind::truth ? Type::truth : Type::number, key};
    }

    Term single() {
        if (rest_.empty() || ++depth_ > 4 * limits::rule_nesting) throw Untranslatable{};
        if (const auto macro = rest_[0] == '(' ? macro_at(rest_, StoryFormat::harlowe) : std::nullopt) {
            take(macro->text);
            harlowe_ = true;
            return called(macro->word, macro->arguments);
        }
        if (take("(")) {
            Term inner = joined('o');
            return take(")") ? inner : throw Untranslatable{};
        }
        const auto is_part = [](char c) { return is_alnum(c) || c == '_' || c == '$' || c == '.'; };
        const std::string name(rest_.begin(),
                               std::find_if_not(rest_.begin() + (rest_[0] == '-' ? 1 : 0), rest_.end(), is_part));
        rest_ = trim(rest_.substr(name.size()));
        if (name.starts_with('-') && !parse_integer(name)) throw Untranslatable{};
        if (!rest_.starts_with('(')) return named(name);
        const std::string_view arguments = rest_.substr(1, rest_.find(')') - 1);
        rest_ = trim(rest_.substr(std::min(arguments.size() + 2, rest_.size())));
        return called(ascii_lower(name), trim(arguments));
    }

    std::string_view rest_;
    Ledger& ledger_;
    const std::string& passage_;
    std::string it_;
    std::size_t depth_ = 0; // grows with the length too, as a rule must be short
    bool harlowe_ = false;
};

/// `$gold += 2` as "$gold" and "$gold + (2)".
std::pair<std::string, std::string> sides_of(std::string_view code) {
    const std::string name(code.substr(0, code.find_first_of(" =+-*")));
    const std::string_view rest = trim(code.substr(name.size()));
    if (rest == "++" || rest == "--") return {name, cat(name, ' ', rest[0], " 1")};
    if (rest.size() > 1 && contains("+-*", rest.substr(0, 1)) && rest[1] == '=')
        return {name, cat(name, ' ', rest[0], " (", rest.substr(2), ')')};
    return {name, rest.starts_with('=') ? cat(rest.substr(1)) : rest.starts_with("to") ? cat(rest.substr(2)) : ""};
}

Change change_of_score(const std::string& key, const Term& value, Ledger& ledger) {
    const bool has_names = std::ranges::any_of(split_words(value.text), [](std::string_view word) {
        return word.find_first_not_of("0123456789d+-*()") != npos;
    });
    const std::string more = value.text.substr(std::min(key.size() + 3, value.text.size()));
    const bool steps = !more.empty() && more.find_first_not_of("0123456789d") == npos;
    if (contains(value.text, "-")) ledger.lowered.insert(key);
    if (steps && value.text.starts_with(key + " + ")) return {cat("gain ", more, ' ', key), key};
    if (steps && value.text.starts_with(key + " - ")) return {cat("lose ", more, ' ', key), key};
    return {cat("set ", key, " = ", value.text), key, has_names ? "" : value.text, !has_names};
}

} // namespace

std::optional<Condition> condition_of(std::string_view code, Ledger& ledger, const std::string& passage) try {
    Parser parser(code, ledger, passage);
    const Term term = parser.truth_of(parser.whole());
    return term.value ? std::nullopt : std::optional(Condition{term.text, parser.roll, term.simple});
} catch (const Untranslatable&) {
    return std::nullopt;
}

std::optional<Change> change_of(std::string_view code, Ledger& ledger, const std::string& passage, bool sure) {
    const auto [name, value] = sides_of(trim(code));
    const std::string whole(name.substr(0, name.find_first_of(".'[")));
    const std::string key = ledger.key_of(whole);
    try {
        if (whole != name || value.empty()) throw Untranslatable{};
        Parser parser(value, ledger, passage, name);
        const Term term = parser.whole();
        if (!parser.roll.empty() || (term.type != Type::number && term.type != Type::truth)) throw Untranslatable{};
        ledger.learn(key, term.type == Type::number ? Kind::number : Kind::truth);
        if (!sure || ledger.kind_of(key) == Kind::other) throw Untranslatable{!sure};
        if (term.type == Type::number) return change_of_score(key, term, ledger);
        if (term.value) return Change{cat(*term.value != 0 ? "gain " : "lose ", key), key, cat(*term.value)};
        return Change{cat("if ", term.text, "; gain ", key, "; else; lose ", key), key, "", false};
    } catch (const Untranslatable& why) {
        if (!why.for_now || !ledger.surveying) ledger.learn(key, Kind::other);
        return std::nullopt;
    }
}

} // namespace tabook
