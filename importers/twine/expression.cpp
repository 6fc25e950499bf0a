#include "importers/twine/expression.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

struct NotUnderstood {};

/// Chapbook's are JavaScript's own, so they have no `$`, and some names are taken.
std::string_view story_variable_at(std::string_view code, StoryFormat format) {
    const bool bare = format == StoryFormat::chapbook;
    const std::string_view name = bare ? name_at(code) : code.starts_with('$') ? name_at(code.substr(1)) : "";
    const bool taken = bare && among(name, "true false null undefined NaN Infinity trail config engine");
    return name.empty() || !is_alpha(name[0]) || taken ? "" : code.substr(0, name.size() + (bare ? 0 : 1));
}

Expression variable_named(std::string_view written) {
    return {Op::variable, std::string(written.substr(written.starts_with('$') ? 1 : 0))};
}

Expression die_between(long long least, long long most) {
    if (most <= least || most - least >= limits::die_sides) throw NotUnderstood{};
    Expression die{.op = Op::die, .value = most - least + 1};
    return least == 1 ? die : combined(Op::arithmetic, least > 1 ? "+" : "-", die, number(std::abs(least - 1)));
}

Expression one_of(std::vector<Expression> choices) {
    const auto all = [&](Op op) {
        return std::ranges::all_of(choices, [&](const Expression& each) { return each.op == op; });
    };
    if (choices.size() == 1) return choices[0];
    if (choices.empty() || !(all(Op::text) || all(Op::number) || all(Op::truth))) throw NotUnderstood{};
    if (all(Op::text)) return {.op = Op::either, .parts = std::move(choices)};
    std::ranges::sort(choices, {}, &Expression::value);
    for (std::size_t i = 1; i < choices.size(); ++i)
        if (choices[i].value != choices[i - 1].value + 1) throw NotUnderstood{};
    return all(Op::truth) ? combined(Op::comparison, "=", die_between(1, 2), number(1))
                          : die_between(choices[0].value, choices.back().value);
}

/// Harlowe takes `$a and $b > 5` for two comparisons, unless `$a` is true or false. It refuses that with `is not`, and
/// of two such sides in a row it heeds only one. `signs` has each side's, or an empty one if it is no comparison.
bool is_elided(const std::vector<std::string>& signs) {
    const auto bare = std::ranges::count(signs, "");
    const auto both_bare = [](const std::string& one, const std::string& other) {
        return one.empty() && other.empty();
    };
    return bare > 0 && bare < std::ssize(signs) &&
           (std::ranges::count(signs, "!=") > 0 || std::ranges::adjacent_find(signs, both_bare) != signs.end());
}

class ExpressionParser {
  public:
    ExpressionParser(std::string_view code, StoryFormat format, std::string_view it)
        : rest_(trim(code)), it_(it), format_(format) {}

    Expression whole() {
        Expression expression = logic("or");
        // In Harlowe, each comparison gives `it` a new meaning.
        if (!rest_.empty() || (used_it_ && expression.count(Op::comparison) > 0)) throw NotUnderstood{};
        return expression;
    }

  private:
    bool take(std::string_view word) {
        if (!rest_.starts_with(word) || (is_alpha(word.back()) && !name_at(rest_.substr(word.size())).empty()))
            return false;
        rest_ = trim(rest_.substr(word.size()));
        return true;
    }

    bool take_operator(std::string_view word, std::string_view sign) {
        return (format_ != StoryFormat::chapbook && take(word)) || (!harlowe_ && take(sign));
    }

    /// In JavaScript `and` binds more tightly than `or`; in Harlowe they are taken from left to right.
    Expression logic(std::string_view loosest) {
        const bool has_tighter = loosest == "or" && !harlowe_;
        std::vector<std::string> signs;
        const auto side = [&] {
            Expression own = has_tighter ? logic("and") : comparison(signs.emplace_back());
            return harlowe_ && is_elided(signs) ? throw NotUnderstood{} : own;
        };
        for (Expression left = side();;) {
            const bool is_or = loosest == "or" && take_operator("or", "||");
            if (!is_or && (has_tighter || !take_operator("and", "&&"))) return left;
            left = combined(Op::logic, is_or ? "or" : "and", std::move(left), side());
        }
    }

    /// `found` gets its sign, if it has one.
    Expression comparison(std::string& found) {
        static const Pairs harlowe{{"is not", "!="}, {"is", "="}};
        // SugarCube reads `$a is not 3` as `$a is (not 3)`.
        static const Pairs twine{{"is", "="},   {"isnot", "!="}, {"eq", "="},   {"neq", "!="},
                                 {"gte", ">="}, {"gt", ">"},     {"lte", "<="}, {"lt", "<"}};
        static const Pairs script{{"===", "="}, {"!==", "!="}, {"==", "="}, {"!=", "!="}};
        static const Pairs order{{"<=", "<="}, {">=", ">="}, {"<", "<"}, {">", ">"}};
        if (harlowe_ && take("(history:)")) {
            if (!take("contains")) throw NotUnderstood{};
            found = ">";
            return has_been(Op::earlier_visits, {single()});
        }
        Expression left = sum();
        for (const auto& [signs, known] : {std::pair(&harlowe, harlowe_),
                                           {&twine, format_ == StoryFormat::sugarcube},
                                           {&script, !harlowe_},
                                           {&order, true}})
            for (const auto& [written, sign] : *signs)
                if (known && take(written)) return combined(Op::comparison, found = sign, std::move(left), sum());
        return left;
    }

    Expression sum() {
        Expression left = product();
        while (rest_.starts_with('+') || (rest_.starts_with('-') && !rest_.starts_with("--"))) {
            const std::string_view sign = rest_.substr(0, 1);
            take(sign);
            left = combined(Op::arithmetic, sign, std::move(left), product());
        }
        return left;
    }

    Expression product() {
        Expression left = single();
        while (take("*")) left = combined(Op::arithmetic, "*", std::move(left), single());
        return left;
    }

    static Expression visits_to(Op op, const std::vector<Expression>& arguments) {
        if (arguments.size() != 1 || arguments[0].op != Op::text || arguments[0].name.empty()) throw NotUnderstood{};
        return {op, arguments[0].name};
    }

    static Expression has_been(Op op, const std::vector<Expression>& arguments) {
        return combined(Op::comparison, ">", visits_to(op, arguments), number(0));
    }

    Expression call(std::string_view name) {
        std::vector<Expression> arguments;
        while (!take(")")) {
            arguments.push_back(logic("or"));
            if (!take(",") && !rest_.starts_with(')')) throw NotUnderstood{};
        }
        if (name == (harlowe_ ? "visited" : format_ == StoryFormat::chapbook ? "trail.includes" : "hasVisited"))
            return has_been(Op::visits, arguments);
        if (format_ == StoryFormat::chapbook) throw NotUnderstood{};
        if (name == "either") return one_of(std::move(arguments));
        if (name == "previous" && arguments.empty() && !harlowe_) return {Op::previous};
        if (name == "visited") return arguments.empty() ? Expression{Op::visits} : visits_to(Op::visits, arguments);
        if (arguments.size() == 1) arguments.push_back(number(0));
        if (name != "random" || arguments.size() != 2 || arguments[0].op != Op::number || arguments[1].op != Op::number)
            throw NotUnderstood{};
        const auto [least, most] = std::minmax(arguments[0].value, arguments[1].value);
        return die_between(least, most);
    }

    Expression named(std::string_view name) {
        if (name == "true" || name == "false") return truth(name == "true");
        if (harlowe_ && among(name, "visits visit")) return {Op::visits};
        if (harlowe_ && name == "it" && !it_.empty()) {
            used_it_ = true;
            return variable_named(it_);
        }
        if (format_ == StoryFormat::sugarcube && among(name, "_args $args") && take("[")) {
            const Expression index = single();
            if (index.op != Op::number || index.value < 0 || !take("]")) throw NotUnderstood{};
            return {.op = Op::argument, .value = index.value};
        }
        if (format_ == StoryFormat::chapbook) {
            if (name == "passage.visits") return {Op::visits};
            if (name == "random.coinFlip") return one_of({truth(false), truth(true)});
            if (const std::string_view die = "random.d";
                name.starts_with(die) && among(name.substr(die.size()), "4 5 6 8 10 12 20 25 50 100 1000"))
                return die_between(1, parse_integer(name.substr(die.size())).value());
        }
        if (name.empty() || story_variable_at(name, format_) != name) throw NotUnderstood{};
        return variable_named(name);
    }

    Expression single() {
        if (rest_.empty() || ++parts_ > 2 * largest_expression) throw NotUnderstood{};
        if (take_operator("not", "!")) return negated(single());
        if (const std::size_t end = string_end(rest_, 0); end != 0) {
            if (end == npos) throw NotUnderstood{};
            Expression text{Op::text, unquoted(rest_.substr(0, end + 1))};
            take(rest_.substr(0, end + 1));
            return text;
        }
        if (take("(")) {
            if (const std::string_view name = name_at(rest_); harlowe_ && take(cat(name, ':')))
                return call(ascii_lower(name));
            Expression inner = logic("or");
            return take(")") ? inner : throw NotUnderstood{};
        }
        const std::size_t minus = rest_[0] == '-' ? 1 : 0;
        const std::string_view name = rest_.substr(0, minus + name_at(rest_.substr(minus), "$.").size());
        rest_ = trim(rest_.substr(name.size()));
        if (const auto value = parse_integer(name)) {
            // JavaScript reads 010 as eight.
            if (cat(*value) != name || *value > limits::rule_number || *value < -limits::rule_number)
                throw NotUnderstood{};
            return number(*value);
        }
        return !harlowe_ && take("(") ? call(name) : named(name);
    }

    std::string_view rest_;
    std::string_view it_;
    StoryFormat format_;
    bool harlowe_ = format_ == StoryFormat::harlowe;
    bool used_it_ = false;
    std::size_t parts_ = 0;
};

bool may_assign(std::string_view code) {
    std::string rest(code);
    for (const char* comparison : {"===", "!==", "==", "!=", "<=", ">="}) rest = replace_all(rest, comparison, " ");
    std::ranges::replace_if(rest, is_space, ' ');
    return std::ranges::any_of(split("=|++|--| to |into |bind |delete |set|Set", '|'),
                               [&](std::string_view sign) { return contains(rest, sign); });
}

} // namespace

std::size_t Expression::count(Op wanted) const {
    std::size_t found = 0;
    each([&](const Expression& part) { found += part.op == wanted ? 1 : 0; });
    return found;
}

std::size_t Expression::size() const {
    std::size_t all = 0;
    each([&](const Expression& /*part*/) { ++all; });
    return all;
}

Expression number(long long value) { return {.op = Op::number, .value = value}; }
Expression truth(bool value) { return {.op = Op::truth, .value = value ? 1 : 0}; }
Expression negated(Expression expression) { return {.op = Op::negation, .parts = {std::move(expression)}}; }

Expression combined(Op op, std::string_view sign, Expression left, Expression right) {
    Expression whole{op, std::string(sign)};
    whole.parts.push_back(std::move(left));
    whole.parts.push_back(std::move(right));
    return whole;
}

bool compares(long long left, std::string_view sign, long long right) {
    return sign == "!=" ? left != right
                        : (left == right && sign.ends_with('=')) || (left < right && sign[0] == '<') ||
                              (left > right && sign[0] == '>');
}

Expression unknown_code(std::string_view code, StoryFormat format) {
    Expression unknown{Op::unknown, std::string(trim(code))};
    // A script reaches them without their `$`, through `State.variables` and its like.
    const bool bare = format == StoryFormat::chapbook || contains(ascii_lower(code), "variables");
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view name = name_at(code.substr(at));
        if (!name.empty() && (bare || (at > 0 && code[at - 1] == '$'))) unknown.parts.push_back(variable_named(name));
        at += name.size();
    }
    return unknown;
}

Expression unknown_value(std::string_view code, StoryFormat format) {
    return may_assign(code) ? unknown_code(code, format) : Expression{Op::unknown, std::string(trim(code))};
}

Expression expression_of(std::string_view code, StoryFormat format, std::string_view it) try {
    Expression expression = ExpressionParser(code, format, it).whole();
    // A text can hold macros, which run when it is printed.
    if (expression.count(Op::text) > 0 && contains(code, "$") && may_assign(code)) throw NotUnderstood{};
    return expression;
} catch (const NotUnderstood&) {
    return unknown_value(code, format);
}

std::optional<Assignment> assignment_of(std::string_view code, StoryFormat format) {
    code = trim(code);
    const bool harlowe = format == StoryFormat::harlowe;
    if (!harlowe && code.size() > 2 && (code.starts_with("++") || code.starts_with("--")))
        return story_variable_at(code.substr(2), format) == code.substr(2)
                   ? assignment_of(cat(code.substr(2), code.substr(0, 2)), format)
                   : std::nullopt;
    const std::string_view name = story_variable_at(code, format);
    if (name.empty()) return std::nullopt;
    const Expression variable = variable_named(name);
    const std::string_view rest = trim(code.substr(name.size()));
    if (!harlowe && (rest == "++" || rest == "--"))
        return Assignment{variable.name, combined(Op::arithmetic, rest.substr(1), variable, number(1))};
    if (!harlowe && rest.size() > 2 && contains("+-*", rest.substr(0, 1)) && rest[1] == '=')
        return Assignment{variable.name,
                          combined(Op::arithmetic, rest.substr(0, 1), variable, expression_of(rest.substr(2), format))};
    const std::size_t sign = name_at(rest) == "to" ? 2 : rest.starts_with('=') && !rest.starts_with("==") ? 1 : 0;
    if (sign == 0) return std::nullopt;
    return Assignment{variable.name, expression_of(rest.substr(sign), format, name)};
}

} // namespace tabook::twine
