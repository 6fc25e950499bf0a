// Puts a layout's strips on their pages, with the running heads and page numbers.
#pragma once

#include "formats/pdf/layout.hpp"

namespace tabook {

/// A strip at a place in the text area.
struct PlacedStrip {
    const Strip* strip;
    double x;
    double y;
    const SetChapter* chapter;

    [[nodiscard]] bool opens_chapter() const { return strip == chapter->strips.data(); }
};

struct Page {
    std::vector<PlacedStrip> strips{};
    bool numbered = false; // not blank, and not the title page or its back
};

/// The first is page 1, a right-hand page.
std::vector<Page> make_pages(const Layout& layout, bool right_to_left);

/// The running head and the page number of each page, placed from the corner of its text area.
Strips make_furniture(const std::vector<Page>& pages, const Layout& layout, const Job& job, Compositor& compositor);

} // namespace tabook
