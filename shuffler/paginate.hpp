// Pagination by plain arithmetic. The PDF and the search for numbers both use it, so the pages that are scored are
// the pages that are printed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tabook {

/// Lines that stay together. Heights are whole numbers, in any unit.
struct Slab {
    int height = 0;
    int gap = 0;    // the space above, which is dropped at the top of a column
    int repeat = 0; // what is repeated above it at the top of a column: a table's header
    bool new_page = false;
    bool spans = false; // it lies across both columns, which are levelled above it and begin again below it
};

/// A chapter's lines, measured but not yet on pages.
struct Galley {
    enum class Start { flow, page, right_page };

    std::vector<Slab> slabs{};
    Start start = Start::flow;
    bool wide = false;        // across all columns
    bool plate = false;       // it has a picture that fills a page of its own, on one spread with its text
    bool more_plates = false; // among its slabs
};

/// The text area of a page.
struct Frame {
    int height = 0;
    int columns = 1;
    bool spanned = false; // some slab of the book spans the columns
    int line = 0;         // the height of one
};

/// A place in the book. Pages count from 1, a right-hand page.
struct Spot {
    int page = 1;
    int column = 0;
    int y = 0;
    int plate = 0;            // the page of the latest plate, which the text flows past
    bool faces_blank = false; // the page before this one was left empty
    int top = 0;              // where the columns begin: below the page's latest slab that spans them

    bool operator==(const Spot&) const = default;
    /// The pages that have anything on them.
    [[nodiscard]] int pages() const { return std::max(plate, page - (y == 0 && column == 0 ? 1 : 0)); }
};

/// Where the next galley goes, and what it must know of those before it.
struct Cursor : Spot {
    std::vector<const Slab*> band{}; // in a spanned frame, what stands in the columns from `top` on
    std::int64_t lost = 0;           // the length of column left empty so far, as a spanning slab did not fit
};

/// The pages that a galley has lines on.
struct Pages {
    int first = 0;
    int last = 0;
};

constexpr int spread_of(int page) { return page / 2; }

/// How much column lies before a spot, from page 0 on.
constexpr std::int64_t along(const Spot& spot, const Frame& frame) {
    return (std::int64_t{spot.page} * frame.columns + spot.column) * frame.height + spot.y +
           std::int64_t{spot.top} * (frame.columns - 1 - spot.column);
}

/// Sets a galley from `at` on and moves `at` to its end. `tops` gets where each slab begins. It must hold those of the
/// earlier galleys too, as levelling moves them within their page.
Pages place(const Galley& galley, const Frame& frame, Cursor& at, std::vector<Spot>* tops = nullptr);

} // namespace tabook
