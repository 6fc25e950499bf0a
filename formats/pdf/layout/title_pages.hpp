// The pages that open a book: half title, title, imprint, dedication and contents.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/pdf/text/paragraph.hpp"

namespace tabook {

/// Each is given the type of the text, across the page.
class TitlePages {
  public:
    TitlePages(const Job& job, Compositor& compositor)
        : job_(job), settings_(job.book.settings), compositor_(compositor) {}

    [[nodiscard]] Strips half_title(const Column& column) const;
    [[nodiscard]] Strips title(const Column& body) const;
    /// At the foot of the page. Nothing if there are no blocks.
    [[nodiscard]] Strips imprint(const Nodes& blocks, const Column& column) const;
    [[nodiscard]] Strips dedication(const Nodes& blocks, const Column& column) const;
    /// Each entry with the number of its page.
    [[nodiscard]] Strips contents(const std::vector<std::pair<Listed, int>>& entries, const Column& column) const;

  private:
    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
};

} // namespace tabook
