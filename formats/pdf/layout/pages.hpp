// Puts a layout's strips on their pages, with the running heads, page numbers and fillers.
#pragma once

#include "formats/pdf/layout/layout.hpp"

namespace tabook {

/// A strip at a place in the text area.
struct PlacedStrip {
    const Strip* strip;
    double x;
    double y;
    const SetChapter* chapter;
    bool repeated = false; // a table's header
    bool closes_chapter = false;

    [[nodiscard]] bool opens_chapter() const { return strip == chapter->strips.data(); }
};

struct Page {
    int number = 0; // page 1 is a right-hand page
    std::vector<PlacedStrip> strips{};
    bool numbered = false; // not blank, and no plate or title page
    const Fixture* plate = nullptr;
    Strip furniture{}; // placed from the corner of the text area
};

/// The pages point into the layout.
std::vector<Page> make_pages(const Job& job, Compositor& compositor, const Layout& layout);

} // namespace tabook
