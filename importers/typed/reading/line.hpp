// The paragraph that a reader has in hand. All text passes through here, so that none that is hidden is published.
#pragma once

#include "importers/runs.hpp"
#include "importers/typed/reading/losses.hpp"
#include "importers/typed/reading/typescript.hpp"

namespace tabook {

/// How a stretch of text is shown.
struct TextLook {
    Emphasis emphasis = 0;
    std::string link{};
    std::string font{};
    bool hidden = false;
};

class TypedLine {
  public:
    explicit TypedLine(Losses& losses) : losses_(&losses) {}

    void add_text(std::string_view text, const TextLook& look);
    /// Text in which a tab, or three spaces or more, may set columns apart.
    void add_typed(std::string_view text, const TextLook& look);
    /// A space that also marks where a tab or a page break was.
    void add_gap(std::string_view mark, const TextLook& look);
    void add_break(const TextLook& look);
    /// A picture, a note, a comment or a bookmark. The caller knows whether it is hidden.
    void add(Node node, const std::string& link = "");
    /// A link whose label was never filled in.
    void add_empty_link(const std::string& link);

    [[nodiscard]] bool shows_anything() const { return shows_anything_; }
    [[nodiscard]] bool ends_in_break() const { return ends_in_break_; }
    /// Its inlines. It is then empty.
    Nodes take();
    /// Adds it as a paragraph, unless it is empty, and then the blocks of its text boxes.
    void flush(TypedBlocks& out);

    TypedBlocks after{}; // from its text boxes

  private:
    void add_run(Node node, const TextLook& look);
    void close_hidden();

    Losses* losses_;
    Runs runs_;
    std::string hidden_;
    bool shows_anything_ = false;
    bool ends_in_break_ = false;
};

} // namespace tabook
