// Collects the pieces of a passage, and writes them as tidy Markdown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabook {

class Draft {
  public:
    enum Emphasis : unsigned { italic = 1, bold = 2, struck = 4, underlined = 8, raised = 16, lowered = 32 };

    /// With `hard_breaks`, a line's end is one for the reader too.
    explicit Draft(bool hard_breaks) : hard_breaks_(hard_breaks) {}

    /// Text that is Markdown already.
    void add(std::string_view markdown) { add(Run::Kind::text, markdown); }
    void add_link(std::string_view markdown) { add(Run::Kind::link, markdown); }
    void add_comment(std::string_view text);
    /// A heading's or an item's marker, or a rule.
    void set_marker(std::string marker) { lines_.back().marker = std::move(marker); }
    void toggle(Emphasis emphasis) { emphasis_ ^= emphasis; }
    void end_line(bool hard = false);
    void end_paragraph();
    [[nodiscard]] bool at_line_start() const;

    [[nodiscard]] std::string markdown() const;

  private:
    struct Run {
        enum class Kind { text, link, comment };
        Kind kind;
        unsigned emphasis;
        std::string text;
    };
    struct Line {
        std::string marker{};
        std::vector<Run> runs{};
        bool broken = false; // for the reader too

        [[nodiscard]] std::size_t count(Run::Kind kind) const;
        [[nodiscard]] std::string markdown() const;
    };

    void add(Run::Kind kind, std::string_view text);

    bool hard_breaks_;
    unsigned emphasis_ = 0;
    std::vector<Line> lines_{1};
};

} // namespace tabook
