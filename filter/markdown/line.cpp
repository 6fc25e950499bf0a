#include "filter/markdown/line.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

bool begins_with_gap(std::string_view text) {
    return text.empty() || is_space(text[0]) || text.starts_with(no_break_space);
}

std::size_t take_indent(std::string_view& text) {
    std::size_t columns = 0;
    for (; !text.empty() && is_space(text[0]); text.remove_prefix(1)) columns += text[0] == '\t' ? 4 : 1;
    return columns;
}

/// The length of the list marker that `text` begins with, or 0.
std::size_t list_marker(std::string_view text) {
    const std::size_t digits = std::min(text.substr(0, 9).find_first_not_of("0123456789"), text.size());
    if (digits == text.size() || !contains(digits == 0 ? "-+*" : ".)", text.substr(digits, 1))) return 0;
    // A no-break space counts as the marker's own, but not between two asterisks.
    if (text.starts_with("*\u00a0") && contains(text.substr(1), "*")) return 0;
    return begins_with_gap(text.substr(digits + 1)) ? digits + 1 : 0;
}

bool is_rule(std::string_view text) {
    return text.size() >= 3 && (text.find_first_not_of("- \t") == npos || text.find_first_not_of("* \t") == npos);
}

} // namespace

Line::Line(std::string_view line) : text(line) {
    lead = take_indent(line);
    while (!line.empty() && (item || !is_rule(line))) {
        const std::size_t marker = line[0] == '>' ? 1 : list_marker(line);
        if (marker == 0) break;
        if (line[0] != '>') item = true;
        ++markers;
        line.remove_prefix(marker);
        if (line.starts_with(no_break_space)) line.remove_prefix(no_break_space.size());
        take_indent(line);
    }
    content = line.substr(0, trim(line).empty() ? 0 : static_cast<std::size_t>(trim(line).end() - line.begin()));
}

bool Line::is_heading() const {
    const std::size_t level = std::min(content.find_first_not_of('#'), content.size());
    return level >= 1 && level <= 6 && begins_with_gap(content.substr(level));
}

std::string_view Line::fence() const {
    if (!content.starts_with("```") && !content.starts_with("~~~")) return {};
    const std::string_view run = content.substr(0, content.find_first_not_of(content[0]));
    return run[0] == '`' && contains(content.substr(run.size()), "`") ? std::string_view{} : run;
}

std::string Line::tag() const {
    if (!content.starts_with('<')) return {};
    const std::string_view rest = content.substr(content.starts_with("</") ? 2 : 1);
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t/>"));
    const bool sound = std::ranges::all_of(name, [](char c) { return is_alnum(c) || c == '-'; });
    return sound ? ascii_lower(name) : "";
}

std::size_t Line::table_columns() const {
    std::string_view row = trim(text.substr(std::min(text.find_first_not_of("> \t"), text.size())));
    if (row.find_first_not_of("|:- \t") != npos || !contains(row, "|") || !contains(row, "-")) return 0;
    if (row.starts_with('|')) row.remove_prefix(1);
    return static_cast<std::size_t>(std::ranges::count(row, '|')) + (row.ends_with('|') ? 0 : 1);
}

std::optional<std::string_view> Line::defined_label() const {
    if (!content.starts_with('[')) return std::nullopt;
    const std::size_t close = content.find_first_of("[]", 1);
    if (close == npos || close == 1 || !content.substr(close).starts_with("]:")) return std::nullopt;
    return content.substr(1, close - 1);
}

} // namespace tabook::draft
