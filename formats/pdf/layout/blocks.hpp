// Sets blocks as strips: paragraphs, lists, quotations, code and the rest. Divs are in divs.cpp, pictures in
// figures.cpp, and the adventure sheet in sheet_page.cpp.
#pragma once

#include "formats/pdf/text/paragraph.hpp"

#include <functional>

namespace tabook {

constexpr double hairline = 0.4;

inline bool is_prose(const Node& block) { return block.is<Paragraph>() && figure_of(block) == nullptr; }

/// A growing run of strips, with the space and page breaks that wait for the next one.
class Flow {
  public:
    explicit Flow(Compositor& compositor) : compositor_(compositor) {}

    void add_blocks(std::span<const Node> blocks, const Column& column);
    /// As a paragraph, unless `tag` says otherwise.
    void add_text(const Nodes& inlines, const Column& column, Place place, Tag tag = {"P"});
    /// Blocks that hang from a marker: a list's item, or a footnote.
    void add_hanging(const std::string& marker, const Nodes& blocks, const Column& column, double indent, Place place);
    /// A rule that is `length` long, or as long as the column if that is shorter.
    void add_rule(const Column& column, double length, double height);
    void add(Strip strip);

    /// The next block is a section's first, and may begin with a drop cap.
    void open_section() { opening_ = size(); }
    /// A picture in `column` may span the whole of `page`.
    void allow_spans(const Column& column, const Column& page) { spans_ = {column.width, page.width}; }
    /// The section's first plate, which is then no part of the flow. Any other takes the next page.
    [[nodiscard]] const std::optional<Fixture>& facing_plate() const { return facing_plate_; }

    /// At least this much space before the next strip.
    void skip(double space) { gap_ = std::max(gap_, space); }
    /// The same, and the next paragraph has no indent.
    void end_paragraph(double space) {
        skip(space);
        after_paragraph_ = false;
    }
    [[nodiscard]] double height() const { return stacked(strips_).height; }
    [[nodiscard]] std::size_t size() const { return strips_.size(); }
    /// Keeps the strips from `first` on together; with `and_next`, also with the one to come.
    void keep_from(std::size_t first, bool and_next = false);
    /// Ends the flow. A page break that nothing followed is an empty strip.
    Strips finish() &&;

  private:
    /// What a picture or an initial takes from the lines beside it.
    struct Inset {
        double width = 0;
        double height = 0;   // that is still to be passed
        double shift = 0;    // of those lines, if it stands where they begin
        std::size_t end = 0; // of the strips that stand beside it
    };
    /// The widths of a section's column and of its page.
    struct Spans {
        double column = 0;
        double page = 0;
    };
    using Blocks = std::span<const Node>;
    using AddBlock = std::function<void(const Node&)>;

    /// Like `add`, but beside the inset if some of that is left.
    void add_line(Strip strip);
    /// What comes next begins below the inset.
    void clear_inset();
    [[nodiscard]] bool fits_beside(const Nodes& inlines, const Column& column) const;
    /// Calls `add_block` for each, but lets them flow round the pictures and the initial among them.
    void each_block(Blocks blocks, const Column& column, const AddBlock& add_block);
    /// These two set the first block, and those that stand beside it. They return how many that is:
    /// none, if nothing can flow round it.
    std::size_t add_wrapped(Blocks blocks, const Column& column, const AddBlock& add_block);
    std::size_t add_opening(Blocks blocks, const Column& column, const AddBlock& add_block);
    /// Sets as many of the blocks as begin beside an inset, and returns their count.
    std::size_t add_beside(Inset inset, Blocks blocks, const AddBlock& add_block);
    void join_from(std::size_t first, std::size_t end);
    /// After a paragraph whose lines begin at `first`.
    void end_prose(std::size_t first, const Node& paragraph);
    void add(const Paragraph& paragraph, const Node& node, const Column& column);
    void add(const Heading& heading, const Node& node, const Column& column);
    void add(const Quote& quote, const Node& node, const Column& column);
    void add(const List& list, const Node& node, const Column& column);
    void add(const CodeBlock& code, const Node& node, const Column& column);
    void add(const SceneBreak& rule, const Node& node, const Column& column);
    void add(const PageBreak& page_break, const Node& node, const Column& column);
    void add(const Table& table, const Node& node, const Column& column);
    void add(const Div& div, const Node& node, const Column& column);
    void add(const Anchor& anchor, const Node& node, const Column& column);
    void add(const Element& /*details*/, const Node& node, const Column& column) { add_blocks(node.children, column); }
    /// Inlines stand in paragraphs, lists and tables set their own parts, and the rest is worded or left out before.
    template <OneOf<Text, Code, LineBreak, Styled, Link, Image, Note, Numeral, NoteMark, Item, Row, Cell, RiddleBlock,
                    Rule, Unsafe, Foreign>
                  Kind>
    static void add(const Kind& /*kind*/, const Node& node, const Column& /*column*/) {
        unexpected_node(node, "the PDF's blocks");
    }
    /// Each begins afresh, with no indent, and has `space` below it.
    void add_apart(std::span<const Node> blocks, const Column& column, double space = 0);
    void add_conditional(const Node& node, const Column& column);
    void add_between_rules(const Node& node, const Column& column, Alignment alignment);
    void add_proof(const Node& node, const Column& column);
    void add_sheet(const Node& node, const Column& column);
    void add_box(const Node& node, const Column& column);
    void add_stanza(const Node& stanza, const Column& column);
    void add_set_off(const Node& node, const Column& column);
    void add_plate(const Node& image, const Column& column);
    void keep_with_previous() { keep_from(std::max<std::size_t>(size(), 1) - 1, true); }
    void add_figure(const Node& paragraph, const Node& image, const Column& column);
    void add_picture(const Node& paragraph, const Column& column, std::optional<Extent> width);
    [[nodiscard]] Column narrowed(Column column, double start, double end) const;

    Compositor& compositor_;
    Strips strips_;
    std::vector<Fixture> anchors_;
    std::optional<std::size_t> opening_;
    std::optional<Fixture> facing_plate_;
    Inset inset_;
    Spans spans_;
    double indent_ = 0; // of the next line
    double gap_ = 0;
    bool new_page_ = false;
    bool after_paragraph_ = false;
};

} // namespace tabook
