#include "filter/game/printed_table.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

rules::Table upright(const rules::Table& list) {
    rules::Table column;
    for (const int number : list[0]) column.push_back({number});
    return column;
}

/// With its rows and columns counted from 1, as rules count them.
Node table_of(const rules::Table& numbers, Place place) {
    constexpr std::size_t longest_across = 13;
    if (numbers.size() == 1 && numbers[0].size() > longest_across) return table_of(upright(numbers), place);
    const std::size_t width = numbers[0].size();
    const bool has_side = numbers.size() > 1;
    if (width >= limits::table_columns) refuse_wide_table(place);
    Node table{Table{std::vector(width + (has_side ? 1 : 0), Align::centre), false}, {}, place};
    const auto add_cell = [&](const std::string& text, bool heading) {
        table.children.back().children.push_back(
            {Cell{.heading = heading}, only({Paragraph{true}, only(draft_text(replace_all(text, "-", "−")))})});
    };
    if (width > 1) {
        table.children.push_back({Row{true}});
        if (has_side) add_cell("", true);
        for (std::size_t column = 1; column <= width; ++column) add_cell(cat(column), true);
    }
    for (std::size_t row = 0; row < numbers.size(); ++row) {
        table.children.push_back({Row{}});
        if (has_side) add_cell(cat(row + 1), true);
        for (const int number : numbers[row]) add_cell(cat(number), false);
    }
    return table;
}

/// A cell without digits or with a letter, such as "K" for a kill, is the author's own sign; and one may hold several
/// numbers.
bool shows_number(const std::string& cell, int number) {
    const std::string text = replace_all(replace_all(cell, "−", "-"), "–", "-");
    bool has_digits = false;
    for (std::size_t at = text.find_first_of("0123456789"); at != npos; at = text.find_first_of("0123456789", at)) {
        const std::size_t first = std::exchange(at, std::min(text.find_first_not_of("0123456789", at), text.size()));
        const long long value = parse_integer(text.substr(first, at - first)).value_or(0);
        if ((text.substr(0, first).ends_with('-') ? -value : value) == number) return true;
        has_digits = true;
    }
    return !has_digits || std::ranges::any_of(code_points(text), is_letter);
}

/// The numbers are the last rows and columns; what comes before them are heads.
void compare_table(const Node& table, rules::Table numbers, const std::string& key) {
    const std::size_t width = table.as<Table>()->columns.size();
    if (numbers.size() == 1 && table.children.size() > numbers[0].size() &&
        (width < numbers[0].size() || table.children.size() > 2))
        numbers = upright(numbers);
    const std::size_t rows = numbers.size();
    const std::size_t columns = numbers[0].size();
    if (table.children.size() < rows || table.children.size() > rows + 1 || width < columns || width > columns + 1)
        throw BadRule{table.place,
                      cat("the sheet's ", quote(key), " has ", count_of(rows, "row"), " of ",
                          count_of(columns, "number"), ", and this table does not"),
                      "give it as many, with at most one row and one column of heads"};
    for (std::size_t row = 0; row < rows; ++row) {
        const Node& own = table.children[table.children.size() - rows + row];
        for (std::size_t column = 0; column < columns && own.children.size() >= columns; ++column) {
            const Nodes cell = as_inlines(own.children[own.children.size() - columns + column].children);
            if (const std::string text = plain_text(cell); !shows_number(text, numbers[row][column]))
                throw BadRule{place_of_text(cell).known() ? place_of_text(cell) : own.place,
                              cat("this cell says ", trim(text), ", but the sheet's ", quote(key), " has ",
                                  numbers[row][column], " here"),
                              "readers on paper follow this table, and the site the sheet's; make them agree"};
        }
    }
}

} // namespace

void read_printed_table(Node& node, GameReading& reading) {
    auto* div = node.as<Div>();
    const std::string* found = div != nullptr ? find_value(div->attributes.pairs, "table") : nullptr;
    if (found == nullptr) return;
    const std::string key = *found;
    std::erase_if(div->attributes.pairs, [](const auto& pair) { return pair.first == "table"; });
    const Place word = reading.names.sources().find_word(node.place, "table");
    const Place written = word.known() ? word.part(word.length, node.place.end() - word.end()) : node.place;
    const auto index = reading.names.table({Token::Kind::word, key, 0, written});
    if (!index) throw reading.names.no_such_table(key, node.place);
    const rules::Table& numbers = rules::item(reading.game.program.tables, *index);
    const auto own = std::ranges::find_if(node.children, &Node::is<Table>);
    if (own == node.children.end()) return node.children.push_back(table_of(numbers, node.place));
    own->as<Table>()->form = false;
    compare_table(*own, numbers, key);
}

} // namespace tabook::draft
