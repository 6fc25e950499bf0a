#include "importers/imported.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {

bool Imported::has(std::string_view key) const { return contains('\n' + front_matter, cat('\n', key, ':')); }

void Imported::set(std::string_view key, std::string_view value) {
    if (!trim(value).empty() && !has(key))
        append(front_matter, key, ": ", yaml_string(replace_all(trim(value), "\n", " ")), '\n');
}

Node comment_node(std::string_view text) {
    const std::string line = replace_all(replace_all(trim(text), "-->", "-- >"), "<!--", "<!- -");
    return {Unsafe{cat("<!-- ", replace_all(line, "\n", " "), " -->")}};
}

Node bare_link(const std::string& name) { return {Link{.url = '#' + name, .form = Link::Form::bare}}; }

Node section_heading(const std::string& name, Nodes title, Attributes attributes) {
    if (title.empty()) return {Heading{1, std::move(attributes)}, only({Unsafe{name}})};
    attributes.id = name;
    return {Heading{1, std::move(attributes)}, std::move(title)};
}

Node matter_heading(Nodes title) {
    title.push_back({Unsafe{" {-}"}});
    return {Heading{}, std::move(title)};
}

Cell cell_across(int columns) { return {static_cast<std::size_t>(std::clamp(columns, 1, int{limits::table_columns}))}; }

void fill_merged_cells(Nodes& rows) {
    std::vector<std::size_t> reach; // for each column, the rows that its cell still covers
    for (Node& row : rows) {
        std::size_t column = 0;
        for (Node& cell : std::exchange(row.children, {})) {
            for (; column < reach.size() && reach[column] > 0; ++column) row.children.push_back({Cell{}});
            Cell& own = *cell.as<Cell>();
            if (column + own.columns > limits::table_columns) refuse_wide_table({});
            reach.resize(std::max(reach.size(), column + own.columns));
            for (std::size_t i = 0; i < own.columns; ++i) reach[column++] = own.rows;
            own.rows = 1;
            row.children.push_back(std::move(cell));
        }
        for (std::size_t& left : reach) left -= left > 0 ? 1 : 0;
    }
}

Node table_of(Nodes rows) {
    fill_merged_cells(rows);
    if (rows.empty()) return {Paragraph{}};
    std::size_t columns = 1;
    for (const Node& row : rows) {
        std::size_t own = 0;
        for (const Node& cell : row.children) own += cell.as<Cell>()->columns;
        columns = std::max(columns, own);
    }
    rows[0].kind = Row{true};
    return {Table{std::vector<Align>(columns)}, std::move(rows)};
}

std::string SectionNames::like(std::string_view words) {
    const std::string anchor = github_anchor(replace_all(words, "_", " "));
    std::vector<std::string> parts;
    for (const std::string_view part : split(anchor, '-'))
        if (!part.empty()) parts.emplace_back(part);
    // A number alone would pin the section.
    const std::string stem = is_bare_name(join(parts, "-")) ? join(parts, "-") : 'p' + join(parts, "-");
    std::string name = stem;
    while (uses_.contains(name)) name = cat(stem, '-', ++uses_[stem]);
    uses_[name] = 1;
    return name;
}

void refuse_import(Place place, std::string message, std::string hint) {
    throw Refusal{{Problem::bad_import, place.known() ? place.part(0, 1) : place, std::move(message), std::move(hint)}};
}

} // namespace tabook
