// What one line of Markdown looks like, judged without its neighbours.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tabook::draft {

struct Line {
    std::string_view text{};
    std::string_view content{}; // after indentation, quotation marks and list markers; trimmed
    std::size_t lead = 0;       // columns of white space at the very start
    std::size_t markers = 0;
    bool item = false;

    explicit Line(std::string_view line);

    /// Where the content begins, in bytes.
    [[nodiscard]] std::size_t start() const { return static_cast<std::size_t>(content.data() - text.data()); }
    [[nodiscard]] bool is_heading() const;
    /// The run of backticks or tildes that could open a code block; empty if there is none.
    [[nodiscard]] std::string_view fence() const;
    /// The HTML tag that the line begins with, in lower case and without its slash; empty if there is none.
    [[nodiscard]] std::string tag() const;
    /// The number of columns if this is the row of dashes under a table's header, else 0.
    [[nodiscard]] std::size_t table_columns() const;
    /// The label if the line begins `[label]:`.
    [[nodiscard]] std::optional<std::string_view> defined_label() const;
};

} // namespace tabook::draft
