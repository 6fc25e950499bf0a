// Refuses the Markdown that would cost cmark more than linear time or memory, before it is parsed. These counts know
// nothing of blocks, and so take in code and comments too. They decide nothing else.
#pragma once

#include "filter/base/diagnostic.hpp"

#include <map>

namespace tabook::draft {

/// What all the files of a book have used of the limits.
struct Budget {
    std::size_t markup = 0;
    std::size_t table_cells = 0;
    std::size_t repeated_bytes = 0;

    /// Each adds to its count, and throws a Refusal at `place` past the limit.
    void mark(std::size_t weight, Place place);
    void repeat(std::size_t bytes, Place place);
};

/// `text` stands at `place`.
void check_bounds(std::string_view text, Place place, Budget& budget);

/// A link's label as Markdown compares it.
std::string label_key(std::string_view label);
/// Adds to each of the labels how often it stands in square brackets.
void count_mentions(std::string_view text, std::map<std::string, std::size_t>& labels);

} // namespace tabook::draft
