#include "filter/game/amount_parser.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

using rules::Amount;
using rules::Op;

class AmountParser {
  public:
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
        if (token.kind == Token::Kind::parameter) {
            if (accept("[")) arguments("]", "each [ needs its ]");
            return rules::variable(Game::roll);
        }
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
        if ((token.is("best") || token.is("total")) && accept("(")) return bonus(token);
        if (const auto kind = names_.kind(token)) return names_.game().program.of_kind(Op::places, *kind);
        if (const auto table = names_.table(token)) return look_up(token, *table);
        if (accept("[")) throw names_.no_such_table(token.text, token.place);
        return rules::variable(names_.variable(token));
    }

    Amount bonus(const Token& word) {
        const std::string hint = cat("name one of the sheet's `kinds`, as in ", word.text, "(weapon)");
        if (tokens_.empty()) throw BadRule{word.place, "a kind is missing after this", hint};
        const Token& name = take();
        const rules::Program& program = names_.game().program;
        const auto kind = names_.kind(name);
        if (!kind && name.kind != Token::Kind::parameter) throw names_.no_such_kind(name.text, name.place, hint);
        expect(")", hint);
        return kind ? program.of_kind(word.is("best") ? Op::best : Op::total, *kind) : rules::number(0);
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

} // namespace

Amount parse_amount(Tokens tokens, Place before, GameNames& names) {
    return AmountParser(tokens, before, names).whole();
}

Amount parse_amount(std::string_view text, Place place, GameNames& names) {
    return parse_amount(tokens_of(text, place, names.sources()), place, names);
}

} // namespace tabook::draft
