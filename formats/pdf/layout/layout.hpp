// The whole book, measured once into galleys. shuffler/ makes pages of them, and the writer only paints.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/page/measures.hpp"
#include "formats/pdf/text/paragraph.hpp"
#include "shuffler/score.hpp"

namespace tabook {

/// Galleys are measured in whole units, so that pagination is exact on every machine.
constexpr double units_per_point = 64;

struct SetChapter {
    Target self{};       // of the kind `outside` for the pages that no link leads to
    std::string label{}; // a section's number, or the title of matter
    Strips strips{};
    std::vector<std::size_t> slab_starts{}; // the first strip of each of its galley's slabs
    std::optional<Fixture> plate{};
    bool quiet = false; // its pages have no number or running head
};

struct Layout {
    Frame frame{};
    std::vector<SetChapter> chapters{}; // in reading order
    std::vector<Galley> galleys{};      // one for each chapter
};

/// Where a chapter lies in the book.
struct PlacedChapter {
    Pages pages{};
    std::vector<Spot> tops{}; // of its slabs
    int plate = 0;            // the page of its own, if it has one
};

/// The body type across the page, or in a section's column.
Column body_column(const PageMeasures& page, bool wide);

/// The result points into the compositor's fonts. `document` is the tag of all, if it is to have tags.
Layout lay_out(const Job& job, Compositor& compositor, const Tag* document = nullptr);

/// Which sections spoil which in the print edition.
Relations relations_of(const Book& book);
/// Puts each of the layout's chapters on its pages, just as `score()` does.
std::vector<PlacedChapter> paginate(const Layout& layout, const Book& book);

/// The layout as the search takes it.
MeasuredBook measured(const Layout& layout);

} // namespace tabook
