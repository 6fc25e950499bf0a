// One pass over a source before cmark sees it. It takes comments out, turns the lines that cmark does not know
// into markers that it passes through, and refuses what would cost cmark more than linear time or memory.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/model/tree.hpp"

#include <set>

namespace tabook {

/// A marker is an HTML block of this opening, an index into `Prepared::marked`, and "?>". Sources hold no U+FDD0.
constexpr std::string_view marker_opening = "<?\uFDD0";

/// A line that begins `[label]:`.
struct Definition {
    std::string label{};
    std::size_t line_offset = 0; // in the prepared text
    Place place{};
    std::size_t size = 0;
    bool comment = false; // the idiom `[//]: # (a remark)`
};

struct Prepared {
    std::string text{};
    std::vector<Nodes> marked{}; // what each marker stands for
    std::vector<Definition> links{};
    std::vector<Definition> footnotes{};
    std::vector<Place> comments{};

    std::uint32_t file = 0;
    std::vector<std::pair<std::size_t, std::size_t>> shifts{}; // where each stretch of `text` stood in the source

    /// The place in the source of a stretch of `text`.
    [[nodiscard]] Place place(std::size_t from, std::size_t to) const;
};

/// What all the files of a book have used of the limits.
struct Budget {
    std::size_t markup = 0;
    std::size_t table_cells = 0;
    std::size_t repeated_bytes = 0;

    void mark(std::size_t weight, Place place);
    void repeat(std::size_t bytes, Place place);
};

using Names = std::set<std::string, std::less<>>;

/// The text and id of every `#` heading, in lower case: a quick guess at the section names.
Names guess_names(const Sources& sources);

Prepared prescan(const Sources& sources, Place body, const Names& names, Budget& budget, Diagnostics& diagnostics);

} // namespace tabook
