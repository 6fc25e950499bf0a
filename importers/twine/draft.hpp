// Collects the pieces of a passage, line by line, and makes blocks of them.
#pragma once

#include "importers/runs.hpp"

namespace tabook {

class Draft {
  public:
    enum class Marker { none, heading, bullet, number, quote };

    /// With `hard_breaks`, a line's end is one for the reader too.
    explicit Draft(bool hard_breaks) : hard_breaks_(hard_breaks) {}

    void add(Node inline_node);
    void add_text(std::string_view text) { add(text_node(std::string(text))); }
    /// A rule that stands by itself. `words` are for one that tabook cannot word.
    void add_rule(const std::string& rule, const std::string& words = {});
    void add_block(Node block);
    void set_marker(Marker marker, int level = 0);
    void end_line(bool hard = false);
    void end_paragraph();
    [[nodiscard]] bool at_line_start() const {
        return lines_.back().marker == Marker::none && !lines_.back().has_prose();
    }

    Nodes blocks() &&;

    Emphasis emphasis = 0;

  private:
    struct Line {
        Marker marker = Marker::none;
        int level = 0;
        Runs runs{};
        std::optional<Node> block{};
        bool broken = false; // for the reader too

        [[nodiscard]] bool has_prose() const;
        [[nodiscard]] bool is_choice() const;
    };

    bool hard_breaks_;
    std::vector<Line> lines_{1};
};

} // namespace tabook
