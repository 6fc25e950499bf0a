// Sets chapters, one after another, as strips and their galleys.
#pragma once

#include "formats/pdf/layout/layout.hpp"

namespace tabook {

class ChapterSetter {
  public:
    ChapterSetter(Compositor& compositor, const Tag* document);

    /// For one chapter.
    Column new_column(bool wide);
    /// Takes the chapter's notes out of it.
    void add(Chapter& chapter, Galley::Start start);
    /// Gathers the strips that must stay together into slabs, as far as a column can hold them.
    void add_strips(SetChapter chapter, Strips strips, Galley::Start start, bool wide);
    Layout finish() && { return std::move(layout_); }

  private:
    Compositor& compositor_;
    PageMeasures page_;
    const Tag* document_;
    Layout layout_;
};

} // namespace tabook
