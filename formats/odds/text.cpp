// The odds for a terminal: `odds_text` of odds.hpp.
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/odds/odds.hpp"
#include "formats/odds/topics.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t widest_column = 44; // a longer cell pushes the rest of its row along

std::size_t width_of(std::string_view text) { return code_points(text).size(); }

std::string wrapped(std::string_view sentences) {
    std::string text;
    std::size_t column = 0;
    for (const std::string_view word : split_words(sentences)) {
        if (column + width_of(word) >= line_width) column = 0;
        append(text, column > 0 ? " " : text.empty() ? "  " : "\n  ", word);
        column += width_of(word) + 1;
    }
    return text + '\n';
}

std::string table_of(const Topic& topic) {
    std::vector<Topic::Row> rows = topic.rows;
    if (topic.columns.size() > 1) rows.insert(rows.begin(), topic.columns);
    std::vector<std::size_t> widths(topic.columns.size());
    for (const Topic::Row& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::clamp(width_of(row[i]), widths[i], widest_column);
    std::string text;
    for (const Topic::Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            append(line, "  ", row[i], std::string(widths[i] - std::min(widths[i], width_of(row[i])), ' '));
        append(text, "  ", line.substr(0, line.find_last_not_of(' ') + 1), '\n');
    }
    return text;
}

} // namespace

std::string odds_text(const Verdict& verdict) {
    std::string text;
    for (const Topic& topic : topics_of(verdict)) {
        append(text, topic.heading, '\n');
        for (const std::string& sentence : topic.sentences) text += wrapped(sentence);
        append(text, table_of(topic), '\n');
    }
    return text;
}

} // namespace tabook
