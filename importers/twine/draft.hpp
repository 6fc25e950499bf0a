// Collects the text of a section, line by line, and makes blocks of it.
#pragma once

#include "importers/runs.hpp"

namespace tabook::twine {

class Draft {
  public:
    enum class Marker { none, heading, bullet, number, quote, row };

    void add(Node inline_node, Emphasis emphasis = 0);
    void add_text(std::string text, Emphasis emphasis = 0) { add(text_node(std::move(text)), emphasis); }
    /// Words that are said again below, so that they are left out if their line has no others.
    void add_echo(Nodes inlines);
    /// A rule that stands by itself. `words` are for one that tabook cannot word.
    void add_rule(const std::string& rule, std::optional<std::string> words = {});
    void add_block(Node block);
    /// Begins a line of this kind.
    void set_marker(Marker marker, int level = 0);
    void begin_cell();
    void end_line(bool hard = false);

    /// The text that was added last, if nothing has followed it.
    [[nodiscard]] std::string last_words() const;
    Nodes blocks() &&;

  private:
    struct Line {
        Marker marker = Marker::none;
        int level = 0;
        Runs runs{};
        std::vector<std::size_t> cells{}; // where each begins among the runs
        std::optional<Node> block{};
        bool broken = false; // for the reader too
        bool has_prose = false;

        [[nodiscard]] bool is_choice() const;
        Nodes take_inlines();
        Node take_row();
    };

    std::vector<Line> lines_{1};
};

} // namespace tabook::twine
