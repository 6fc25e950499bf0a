#include "filter/game/parser.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace tabook::draft {
namespace {

using rules::Amount;
using rules::Op;
using Tokens = std::span<const Token>;
using Verb = Clause::Verb;

constexpr std::array<std::pair<std::string_view, Verb>, 12> verb_words{{{"gain", Verb::gain},
                                                                        {"lose", Verb::lose},
                                                                        {"pay", Verb::pay},
                                                                        {"set", Verb::set},
                                                                        {"roll", Verb::roll},
                                                                        {"let", Verb::let},
                                                                        {"if", Verb::when},
                                                                        {"else", Verb::otherwise},
                                                                        {"may", Verb::may},
                                                                        {"must", Verb::must},
                                                                        {"go", Verb::go},
                                                                        {"say", Verb::say}}};

Place span_of(Tokens tokens) {
    return tokens.front().place.part(0, tokens.back().place.offset + tokens.back().place.length -
                                            tokens.front().place.offset);
}

class AmountParser {
  public:
    /// `before` is what the amount follows.
    AmountParser(Tokens tokens, Place before, GameNames& names) : tokens_(tokens), last_(before), names_(names) {}

    Amount whole() {
        Amount amount = binary(0);
        if (!tokens_.empty())
            throw BadRule{tokens_[0].place, "this cannot be read as part of the amount",
                          "put a sign such as + or `and` before it, or a ; if it begins another step"};
        return amount;
    }

  private:
    struct Sign {
        std::string_view text;
        Op op;
        int level;
    };
    static constexpr int not_level = 2;
    static constexpr int sum_level = 4;
    static constexpr int tightest = 6;
    static constexpr std::array signs{
        Sign{"or", Op::either, 0}, Sign{"and", Op::both, 1},   Sign{"=", Op::equal, 3},    Sign{"!=", Op::unequal, 3},
        Sign{"<", Op::less, 3},    Sign{"<=", Op::at_most, 3}, Sign{">", Op::greater, 3},  Sign{">=", Op::at_least, 3},
        Sign{"in", Op::within, 3}, Sign{"+", Op::add, 4},      Sign{"-", Op::subtract, 4}, Sign{"*", Op::multiply, 5},
        Sign{"/", Op::divide, 5}};

    const Token& take() {
        const Token& token = tokens_.front();
        tokens_ = tokens_.subspan(1);
        last_ = token.place;
        return token;
    }

    [[nodiscard]] bool is_at(std::string_view text) const { return !tokens_.empty() && tokens_[0].is(text); }

    /// Takes the next token if it is this one.
    bool accept(std::string_view text) {
        if (!is_at(text)) return false;
        take();
        return true;
    }

    void expect(std::string_view text, std::string hint) {
        if (!accept(text))
            throw BadRule{tokens_.empty() ? last_ : tokens_[0].place, cat("a ", text, " is missing here"),
                          std::move(hint)};
    }

    Amount nested(int level) {
        ++depth_;
        if (depth_ > limits::rule_nesting)
            refuse_size(last_, cat("this rule is nested more than ", limits::rule_nesting, " deep"),
                        "work part of it out first, with `let`");
        Amount amount = binary(level);
        --depth_;
        return amount;
    }

    Amount binary(int level) {
        if (level == not_level && accept("not")) return rules::inverted(nested(level));
        if (level == tightest) return accept("-") ? negated(nested(level)) : with_dice();
        Amount left = binary(level + 1);
        for (;;) {
            const auto* sign =
                std::ranges::find_if(signs, [&](const Sign& each) { return each.level == level && is_at(each.text); });
            if (sign == signs.end()) return left;
            take();
            left = rules::combine(sign->op, std::move(left), binary(level + 1));
            if (sign->op != Op::within) continue;
            expect("..", "write a range as in roll in 2..5");
            left.parts.push_back(binary(sum_level));
        }
    }

    static Amount negated(Amount amount) {
        return amount.op == Op::number ? rules::number(-amount.value) : Amount{Op::negate, 0, {std::move(amount)}};
    }

    Amount with_dice() {
        const auto at_die = [&] { return !tokens_.empty() && tokens_[0].kind == Token::Kind::dice; };
        Amount count = at_die() ? rules::number(1) : simple();
        if (!at_die()) return count;
        if (count.op == Op::number && count.value > rules::most_dice)
            refuse_size(last_, cat("a roll may have at most ", rules::most_dice, " dice"), "use fewer");
        const Token& die = take();
        if (die.value < 2) throw BadRule{die.place, "a die needs at least two sides", "write dice as in 2d6"};
        return {accept("!") ? Op::exploding_dice : Op::dice, die.value, {std::move(count)}};
    }

    std::vector<Amount> arguments(std::string_view close, const std::string& hint) {
        std::vector<Amount> parts{nested(0)};
        if (accept(",")) parts.push_back(nested(0));
        expect(close, hint);
        return parts;
    }

    Amount simple() {
        if (tokens_.empty())
            throw BadRule{last_, "an amount is missing after this",
                          "write a number, a name or dice, as in 2, gold or 1d6"};
        const Token& token = take();
        if (token.kind == Token::Kind::number) return rules::number(token.value);
        if (token.is("(")) {
            Amount inner = nested(0);
            expect(")", "each ( needs its )");
            return inner;
        }
        const bool is_sign = token.is("not") || std::ranges::find(signs, token.text, &Sign::text) != signs.end();
        if (token.kind != Token::Kind::word || is_sign)
            throw BadRule{token.place, "this cannot begin an amount",
                          "write a number, a name or dice, as in 2, gold or 1d6"};
        if (token.is("min") || token.is("max")) {
            const std::string hint = cat("write it as in ", token.text, "(a, b)");
            expect("(", hint);
            std::vector<Amount> parts = arguments(")", hint);
            if (parts.size() != 2) throw BadRule{token.place, cat(token.text, " needs two amounts"), hint};
            return {token.is("min") ? Op::least : Op::most, 0, std::move(parts)};
        }
        if (const auto table = names_.table(token)) return look_up(token, *table);
        if (accept("["))
            throw BadRule{token.place, cat("the sheet has no table ", quote(token.text)),
                          Suggester(names_.game().table_keys).hint(token.text, "add it to the sheet's `tables`")};
        return rules::variable(names_.variable(token));
    }

    Amount look_up(const Token& name, int table) {
        const bool rows = names_.game().program.tables[static_cast<std::size_t>(table)].size() > 1;
        const std::string hint = cat("write it as in ", name.text, rows ? "[row, column]" : "[n]");
        expect("[", hint);
        std::vector<Amount> parts = arguments("]", hint);
        if (rows && parts.size() == 1) throw BadRule{name.place, "this table has rows and columns", hint};
        return {Op::table, table, std::move(parts)};
    }

    Tokens tokens_;
    Place last_;
    GameNames& names_;
    std::size_t depth_ = 0;
};

class ClauseParser {
  public:
    ClauseParser(Tokens tokens, GameNames& names)
        : verb_(tokens[0]), rest_(tokens.subspan(1)), names_(names), clause_{.place = span_of(tokens)} {}

    Clause run() && {
        const auto verb = verb_.kind == Token::Kind::text ? std::nullopt : verb_named(verb_.text);
        clause_.verb = verb.value_or(Verb::call);
        if (verb == Verb::gain || verb == Verb::lose || verb == Verb::pay)
            read_change();
        else if (verb == Verb::set || verb == Verb::let)
            read_assignment();
        else if (verb == Verb::roll || verb == Verb::when)
            read_amount(rest_);
        else
            read_word();
        if (clause_.verb == Verb::roll) clause_.variable = Game::roll;
        return std::move(clause_);
    }

  private:
    [[noreturn]] void refuse(Place place, const std::string& example) const {
        throw BadRule{place, cat("this `", verb_.text, "` cannot be read"), "write it as in " + example};
    }

    void read_amount(Tokens tokens) {
        clause_.amount =
            AmountParser(tokens, tokens.empty() && !rest_.empty() ? rest_.back().place : verb_.place, names_).whole();
        const auto die = std::ranges::find(tokens, Token::Kind::dice, &Token::kind);
        if (die != tokens.end() && (clause_.verb == Verb::when || clause_.verb == Verb::pay))
            throw BadRule{die->place, cat("`", verb_.text, "` can hold no dice, as a reader must see whether it holds"),
                          "roll first, as in {roll 2d6}, and then use `roll`"};
    }

    int target(const Token& name, const std::string& example) {
        if (name.kind != Token::Kind::word) refuse(name.place, example);
        if (name.is("first") || name.is("round"))
            throw BadRule{name.place, cat("no rule can change ", quote(name.text)), "use a name of your own"};
        return names_.variable(name);
    }

    void read_change() {
        const std::string example = cat(verb_.text, " 2 gold, or ", verb_.text, " key; the name comes last");
        if (rest_.empty()) refuse(verb_.place, example);
        const Tokens amount = rest_.first(rest_.size() - 1);
        const bool all = verb_.is("lose") && amount.size() == 1 && amount[0].is("all");
        if (!all || !rest_.back().is("items")) clause_.variable = target(rest_.back(), example);
        if (all) clause_.verb = Verb::lose_all;
        if (!all && !amount.empty()) read_amount(amount);
    }

    void read_assignment() {
        const std::string example = verb_.is("let") ? "let bonus = 2" : "set luck = 9";
        if (rest_.size() < 2 || rest_[0].kind != Token::Kind::word || !rest_[1].is("=")) refuse(clause_.place, example);
        clause_.variable = verb_.is("let") ? names_.scratch(rest_[0]) : target(rest_[0], example);
        read_amount(rest_.subspan(2));
    }

    [[nodiscard]] bool is_at(Token::Kind kind) const { return !rest_.empty() && rest_[0].kind == kind; }

    std::string take() { return std::exchange(rest_, rest_.subspan(1))[0].text; }

    void read_word() {
        if (clause_.verb == Verb::may) {
            if (!rest_.empty() && rest_[0].is("often")) {
                take();
                clause_.verb = Verb::may_often;
            }
            if (is_at(Token::Kind::text)) clause_.text = take();
        } else if (clause_.verb == Verb::go) {
            if (!is_at(Token::Kind::word)) refuse(clause_.place, "go cave");
            clause_.text = take();
        } else if (clause_.verb == Verb::say) {
            if (!is_at(Token::Kind::text)) refuse(clause_.place, "say \"if you are lucky\"");
            clause_.text = take();
        } else if (const auto rule = names_.rule(verb_.text); rule && clause_.verb == Verb::call) {
            clause_.target = *rule;
            names_.note(Mention::Kind::rule, verb_.text, verb_.place);
        } else if (clause_.verb == Verb::call) {
            std::vector<std::string> known;
            for (const auto& [word, verb] : verb_words)
                if (verb != Verb::say) known.emplace_back(word);
            for (const NamedRule& each : names_.game().named) known.push_back(each.key);
            throw BadRule{verb_.place,
                          verb_.text.empty() ? "a step cannot begin with this"
                                             : cat("there is no step ", quote(verb_.text)),
                          Suggester(known).hint(
                              verb_.text,
                              "a step begins with a word such as gain, lose, roll or if; write \\{ for a plain brace"),
                          respelling(names_.sources().find_word(verb_.place, verb_.text), verb_.text,
                                     Suggester(known).nearest(verb_.text))};
        }
        if (!rest_.empty())
            throw BadRule{rest_[0].place, cat("this cannot follow `", verb_.text, "`"),
                          "put a ; between the steps of a rule"};
    }

    const Token& verb_;
    Tokens rest_;
    GameNames& names_;
    Clause clause_;
};

} // namespace

std::optional<Verb> verb_named(std::string_view word) {
    for (const auto& [own, verb] : verb_words)
        if (own == word) return verb;
    return std::nullopt;
}

WrittenRule parse_rule(std::string_view text, Place place, GameNames& names, std::string_view implied) {
    std::vector<Token> tokens = tokens_of(text, place, names.sources());
    auto words = split_words(text);
    if (!implied.empty()) {
        tokens.insert(tokens.begin(), {Token::Kind::word, std::string(implied), 0, place.part(0, 0)});
        words.insert(words.begin(), implied);
    }
    WrittenRule rule{.source = join({words.begin(), words.end()}, " "), .place = place};
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto end = std::find_if(first, tokens.end(), [](const Token& token) { return token.is(";"); });
        if (end != first) rule.clauses.push_back(ClauseParser({first, end}, names).run());
        first = end == tokens.end() ? end : end + 1;
    }
    if (rule.clauses.empty())
        throw BadRule{place, "this rule is empty", "write a step such as lose 2 stamina, or \\{ for a plain brace"};
    return rule;
}

rules::Amount parse_amount(std::string_view text, Place place, GameNames& names) {
    return AmountParser(tokens_of(text, place, names.sources()), place, names).whole();
}

} // namespace tabook::draft
