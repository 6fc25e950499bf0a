// The whole book, measured once into galleys. shuffler/ makes pages of them, and the painter only paints.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/page/measures.hpp"
#include "formats/pdf/text/paragraph.hpp"
#include "shuffler/score.hpp"

namespace tabook {

/// Galleys are measured in whole units, so that pagination is exact on every machine.
constexpr double units_per_point = 64;

struct SetChapter {
    Target self{};       // of the kind `outside` for the title page and its back
    std::string label{}; // a section's number, or the title of matter
    Strips strips{};
    std::vector<std::size_t> slab_starts{}; // the first strip of each of its galley's slabs
};

struct Layout {
    Frame frame{};
    std::deque<SetChapter> chapters{}; // in reading order; a deque, so that pages can point into it while it grows
    std::vector<Galley> galleys{};     // one for each chapter
};

/// The body type across the page, or in a section's column.
Column body_column(const PageMeasures& page, bool wide);

/// Fills `layout`, which then points into the compositor's fonts. `on_chapter` is called as each chapter is added.
void lay_out(
    const Job& job, Compositor& compositor, Layout& layout, const std::function<void()>& on_chapter = [] {});

/// The layout as the search takes it.
MeasuredBook measured(const Layout& layout);

} // namespace tabook
