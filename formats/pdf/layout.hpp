// The whole book, measured once into galleys. shuffler/ makes pages of them, and the painter only paints.
#pragma once

#include "formats/chapter.hpp"
#include "formats/pdf/paragraph.hpp"
#include "formats/print/page.hpp"
#include "shuffler/paginate.hpp"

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
    PageMeasures page{};
    Frame frame{};
    std::vector<SetChapter> chapters{}; // in reading order
    std::vector<Galley> galleys{};      // one for each chapter

    /// The body type across the page, or in a section's column.
    [[nodiscard]] Column column(bool wide) const;
};

/// The result points into the compositor's fonts.
Layout lay_out(const Job& job, Compositor& compositor);

} // namespace tabook
