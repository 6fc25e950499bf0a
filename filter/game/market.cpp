#include "filter/game/market.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

class MarketReader {
  public:
    MarketReader(Section& section, GameReading& reading) : section_(section), reading_(reading) {}

    void read(Node& div) {
        Pairs& pairs = div.as<Div>()->attributes.pairs;
        const std::string money = *find_value(pairs, "money");
        std::erase_if(pairs, [](const auto& pair) { return pair.first == "money"; });
        const Place key = reading_.names.sources().find_word(div.place, "money");
        money_ = named(money, key.known() ? key.part(key.length, div.place.end() - key.end()) : div.place, true);
        if (std::ranges::none_of(div.children, &Node::is<Table>))
            throw BadRule{div.place, "this market has no table",
                          "give it one whose columns are the thing, its price, and what is paid for it"};
        for (Node& block : div.children)
            if (block.is<Table>()) read_table(block);
    }

  private:
    int named(const std::string& name, Place place, bool is_money) {
        using Kind = rules::Variable::Kind;
        const Token token{Token::Kind::word, name, 0, place};
        const BadRule unfit{place,
                            cat(quote(name), is_money ? " is no score, so it cannot be money"
                                                      : " is no item or score, so it cannot be traded"),
                            is_money ? "name one, as in money=gold"
                                     : "give the name that rules know it by, such as sword; tabook prints its own"};
        if (!is_rule_name(name) || reading_.names.kind(token)) throw BadRule(unfit);
        const int variable = reading_.names.variable(token);
        const Kind kind = reading_.game.variable(variable).kind;
        if (reading_.names.is_known(variable) && kind != Kind::score && (is_money || kind != Kind::item))
            throw BadRule(unfit);
        return variable;
    }

    void read_table(Node& table) {
        Table& own = *table.as<Table>();
        own.form = false;
        if (own.columns.size() < 2 || own.columns.size() > 3)
            throw BadRule{table.place, "a market's table has two or three columns",
                          "they are the thing, its price, and what is paid for it"};
        if (table.children.size() > limits::market_rows + 1)
            refuse_size(table.place, cat("a market may have at most ", count_of(limits::market_rows, "row")),
                        "split it");
        for (Node& row : table.children)
            if (!row.as<Row>()->header && !row.children.empty()) reading_.attempt([&] { read_row(row); });
    }

    static std::string words_in(const Node& cell) { return std::string(trim(name_in(as_inlines(cell.children)))); }

    static Place place_in(const Node& cell, const Node& row) {
        const Place place = place_of_text(as_inlines(cell.children));
        return place.known() ? place : row.place;
    }

    void read_row(Node& row) {
        const Place place = place_in(row.children[0], row);
        const int ware = named(words_in(row.children[0]), place, false);
        if (ware == money_) throw BadRule{place, "a market cannot trade its own money", "remove this row"};
        put(row.children[0], {{.place = place}, SectionRule::Form::ware, {}, false, ware});
        for (std::size_t column = 1; column < row.children.size(); ++column) {
            Node& cell = row.children[column];
            if (const std::string words = words_in(cell); !words.empty() && !among(words, "- -- --- – —"))
                put(cell, offer(ware, words, column == 1, place_in(cell, row)));
        }
    }

    [[nodiscard]] SectionRule offer(int ware, const std::string& words, bool buying, Place place) const {
        using Verb = Clause::Verb;
        const long long price = parse_integer(words).value_or(-1);
        if (price < 0 || price > limits::rule_number)
            throw BadRule{place, cat(quote(words), " is no price"),
                          cat("write a whole number from 0 to ", limits::rule_number, ", or leave the cell empty")};
        const Clause coins{
            buying ? Verb::pay : Verb::gain, money_, rules::number(static_cast<int>(price)), 0, "", place};
        const Clause thing{.verb = buying ? Verb::gain : Verb::pay, .variable = ware, .place = place};
        const std::string sum = cat(price, ' ', reading_.game.variable(money_).key);
        const std::string& key = reading_.game.variable(ware).key;
        return {{{{.verb = Verb::may_often, .place = place}, buying ? coins : thing, buying ? thing : coins},
                 cat("may often; pay ", buying ? sum : key, "; gain ", buying ? key : sum),
                 place},
                SectionRule::Form::price,
                {},
                false,
                ware};
    }

    void put(Node& cell, SectionRule rule) {
        cell.children = only({Paragraph{true}, only({Rule{section_.rules.size()}, {}, rule.place}), rule.place});
        section_.rules.push_back(std::move(rule));
    }

    Section& section_;
    GameReading& reading_;
    int money_ = rules::none;
};

} // namespace

bool is_market(const Node& node) {
    const auto* div = node.as<Div>();
    return div != nullptr && div->attributes.has_class("market") &&
           find_value(div->attributes.pairs, "money") != nullptr;
}

void read_market(Node& div, Section& section, GameReading& reading) { MarketReader(section, reading).read(div); }

} // namespace tabook::draft
