// Puts a layout's strips on their pages, with the running heads and page numbers.
#pragma once

#include "formats/pdf/layout/layout.hpp"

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
    int number = 0; // page 1 is a right-hand page
    std::vector<PlacedStrip> strips{};
    bool numbered = false; // not blank, and not the title page or its back
    Strip furniture{};     // placed from the corner of the text area
};

/// Takes the chapters in reading order, and gives out each spread as soon as it is whole.
class PageMaker {
  public:
    PageMaker(const Job& job, Compositor& compositor);

    /// The chapter must outlast the pages.
    void add(const SetChapter& chapter, const Galley& galley, const Frame& frame);
    /// The pages that no later chapter can change; with `all`, the rest too.
    std::vector<Page> take(bool all);

  private:
    Page& page(int number);
    void furnish(Page& page, const std::string& range);

    const Job& job_;
    Compositor& compositor_;
    PageMeasures measures_;
    Column body_;
    Strips running_title_;
    Spot at_;
    int count_ = 0;
    std::vector<Page> pages_; // those not yet taken
};

} // namespace tabook
