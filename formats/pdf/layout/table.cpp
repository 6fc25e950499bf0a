#include "formats/pdf/layout/table.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/layout/blocks.hpp"
#include "formats/pdf/layout/column_widths.hpp"
#include "formats/pdf/layout/headings.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace tabook {
namespace {

constexpr double type_size = 0.92;     // of the text's
constexpr std::size_t short_table = 8; // rows that stay on one page

struct Placed {
    const Node* cell;
    std::size_t first;
    std::size_t span;
    bool heading;
};

bool is_empty(const Node& node) {
    const auto* text = node.as<Text>();
    if (text != nullptr) return trim(text->text).empty();
    return (is_block(node) || node.is<LineBreak>()) && !node.is<CodeBlock>() &&
           std::ranges::all_of(node.children, is_empty);
}

class TableSetter {
  public:
    TableSetter(Compositor& compositor, const Node& table, const Column& column)
        : compositor_(compositor), table_(table), room_(column),
          type_(column.scaled(type_size).for_looking_up().tagged(compositor, {"Table"})), kind_(*table.as<Table>()),
          aligns_(kind_.columns) {
        place_cells();
        size_columns();
    }

    Strips run() {
        Strips strips;
        std::shared_ptr<const Strip> header;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const bool heads = table_.children[i].as<Row>()->header;
            const bool last = i + 1 == rows_.size();
            const bool after_header = !heads && i > 0 && table_.children[i - 1].as<Row>()->header;
            // A header of nothing is only there because Markdown demands one.
            if (heads && !last && is_empty(table_.children[i])) continue;
            if (after_header && !strips.empty() && stacked(strips).height < room_.height / 4)
                header = std::make_shared<Strip>(stacked(strips));
            const bool top = strips.empty();
            Strips slices = set_row(rows_[i], heads ? 0 : kind_.row_height);
            const double below = (last || (heads && kind_.panel) ? 2 : 1) * hairline;
            if (heads && kind_.panel) tint(slices.front());
            if (top) rule(slices.front(), 0, 2 * hairline);
            if (last || heads || is_form_) rule(slices.back(), slices.back().height - below, below);
            slices.back().keep = !last && (heads || after_header || i + 2 == rows_.size() ||
                                           (rows_.size() <= short_table && slices.size() == 1));
            for (Strip& slice : slices) {
                slice.header = header;
                strips.push_back(std::move(slice));
            }
        }
        return strips;
    }

  private:
    /// Finds each cell's columns, stepping over those that a cell above reaches down into.
    void place_cells() {
        std::vector<std::size_t> busy_until;
        for (const Node& row : table_.children) {
            const std::size_t index = rows_.size();
            std::vector<Placed>& cells = rows_.emplace_back();
            std::size_t column = 0;
            for (const Node& node : row.children) {
                const Cell& cell = *node.as<Cell>();
                while (column < busy_until.size() && busy_until[column] > index) ++column;
                cells.push_back({&node, column, cell.columns, cell.heading || row.as<Row>()->header});
                cells_.push_back(cells.back());
                busy_until.resize(std::max(busy_until.size(), column + cell.columns));
                for (std::size_t i = 0; i < cell.columns; ++i) busy_until[column++] = index + cell.rows;
            }
        }
        widths_.resize(busy_until.size());
        aligns_.resize(widths_.size());
    }

    [[nodiscard]] Column type_for(const Placed& placed) const {
        constexpr std::array alignments{Alignment::start, Alignment::left, Alignment::centre, Alignment::right};
        Column column = type_.aligned(alignments.at(static_cast<std::size_t>(aligns_[placed.first])));
        column.look.font.bold = placed.heading;
        if (!kind_.panel || !placed.heading) return column;
        const Settings& settings = compositor_.book().settings;
        const bool barred = settings.look.number_style == "bar";
        return column.aligned(title_alignment(settings))
            .in({.bold = barred, .role = FontRole::heading, .small_caps = !barred, .lining = true});
    }

    Widths measure(const Nodes& blocks, const Column& column) {
        Widths widths;
        const auto take = [&](Widths own, double ems = 0) {
            widths = {std::max(widths.least, own.least + ems * column.em()),
                      std::max(widths.most, own.most + ems * column.em())};
        };
        const auto take_text = [&](const Nodes& inlines, const Column& type, Place place, double ems = 0) {
            take(measure_paragraph(compositor_, inlines, type, place), ems);
        };
        for (const Node& block : blocks) {
            if (const Node* image = figure_of(block)) take_text(image->children, column, block.place);
            if (const auto* code = block.as<CodeBlock>()) take_text(only({Code{code->text}}), column, block.place);
            if (block.is<CodeBlock>() || block.is<Table>()) take({0, column.width});
            if (block.is<Paragraph>())
                take_text(block.children, column, block.place, &block == blocks.data() ? 0 : 2);
            else if (block.is<Heading>())
                take_text(block.children, column.in({.bold = true, .role = FontRole::heading}), block.place);
            else
                take(measure(block.children, column), 2);
        }
        return widths;
    }

    /// What each column asks, with its padding. A cell that spans some asks only for what they lack.
    std::vector<Widths> measure_columns() {
        const double padding = 2 * cell_padding * type_.em();
        std::vector<Widths> columns(widths_.size(), {type_.em() + padding, type_.em() + padding});
        for (const bool spanning : {false, true})
            for (const Placed& placed : cells_) {
                if ((placed.span > 1) != spanning) continue;
                const Widths own = measure(placed.cell->children, type_for(placed));
                const auto covered = std::span(columns).subspan(placed.first, placed.span);
                double lacking = own.least + padding + 0.1;
                for (const Widths& column : covered) lacking -= column.least;
                for (Widths& column : covered) {
                    const auto count = static_cast<double>(placed.span);
                    column.least += std::max(lacking, 0.0) / count;
                    column.most = std::max({column.most, column.least, (own.most + padding + 0.1) / count});
                }
            }
        return columns;
    }

    void size_columns() {
        std::vector<Widths> columns = measure_columns();
        std::vector<bool> blank(columns.size(), true);
        std::size_t blanks = 0;
        std::size_t cells = 0;
        for (const Placed& placed : cells_) {
            if (placed.heading) continue;
            ++cells;
            if (is_empty(*placed.cell))
                ++blanks;
            else
                std::fill_n(blank.begin() + static_cast<std::ptrdiff_t>(placed.first), placed.span, false);
        }
        // A table with many empty cells is a sheet to write in: it gets the whole width, lines, and taller rows.
        is_form_ = kind_.form.value_or(cells > 0 && 4 * blanks >= cells);
        if (kind_.form.value_or(false)) make_room(columns, blank);
        ColumnWidths shared = share_room(std::move(columns), room_.width, type_.em());
        widths_ = std::move(shared.widths);
        type_ = type_.scaled(shared.scale);
        padding_ = shared.padding * type_.em();
        width_ = std::accumulate(widths_.begin(), widths_.end(), 0.0);
        if (is_form_) {
            if (std::ranges::count(blank, true) == 0) blank.flip();
            for (std::size_t i = 0; i < blank.size(); ++i)
                if (blank[i])
                    widths_[i] += (room_.width - width_) / static_cast<double>(std::ranges::count(blank, true));
            width_ = room_.width;
        }
        left_ = room_.x + (room_.width - width_) / 2;
    }

    /// In a form of one row, all cells are for writing in. In any other, the empty columns get at least half the room,
    /// or what the words of the rest leave.
    void make_room(std::vector<Widths>& columns, std::vector<bool>& blank) const {
        if (rows_.size() <= 2 || std::ranges::count(blank, true) == 0) blank.assign(blank.size(), true);
        const auto count = static_cast<std::size_t>(std::ranges::count(blank, true));
        const double share = room_.width * (count == blank.size() ? 0.99 : 0.5) / static_cast<double>(count);
        double spare = 0.999 * room_.width;
        double wanted = 0;
        for (std::size_t i = 0; i < blank.size(); ++i) {
            spare -= columns[i].least;
            if (blank[i]) wanted += std::max(share - columns[i].least, 0.0);
        }
        const double granted = wanted > 0 ? std::clamp(spare / wanted, 0.0, 1.0) : 0;
        for (std::size_t i = 0; i < blank.size(); ++i)
            if (blank[i]) columns[i].most = columns[i].least += granted * std::max(share - columns[i].least, 0.0);
    }

    void rule(Strip& strip, double y, double thickness) const { strip.add_rule({left_, y, width_, thickness}); }

    /// It lies under the strip's lines.
    void tint(Strip& strip) const {
        constexpr Colour grey{225, 225, 225};
        strip.fixtures.insert(strip.fixtures.begin(), {Fixture::Ink{grey}, {left_, 0, width_, strip.height}});
    }

    /// One strip; or for a row too tall to keep whole, one for each of its lines.
    Strips set_row(const std::vector<Placed>& row, double least_height) {
        std::vector<Strips> cells;
        std::vector<double> edges;
        double tallest = 0;
        const Tag* row_tag = type_.tagged(compositor_, {"TR"}).look.tag;
        for (const Placed& placed : row) {
            const auto first = widths_.begin() + static_cast<std::ptrdiff_t>(placed.first);
            const double before = std::accumulate(widths_.begin(), first, 0.0);
            const double width = std::accumulate(first, first + static_cast<std::ptrdiff_t>(placed.span), 0.0);
            const double x = left_ + (compositor_.right_to_left() ? width_ - before - width : before);
            if (placed.first > 0) edges.push_back(compositor_.right_to_left() ? x + width : x);
            Column column = type_for(placed);
            column.look.tag = compositor_.tags().add({.role = placed.heading && !is_empty(*placed.cell) ? "TH" : "TD",
                                                      .parent = row_tag,
                                                      .columns = placed.span,
                                                      .rows = placed.cell->as<Cell>()->rows,
                                                      .heads_row = !std::ranges::all_of(row, &Placed::heading)});
            column.x = x + padding_;
            column.width = width - 2 * padding_;
            Flow flow(compositor_);
            flow.add_blocks(placed.cell->children, column);
            tallest = std::max(tallest, stacked(cells.emplace_back(std::move(flow).finish())).height);
        }
        const double air = type_.em() * (is_form_ && kind_.row_height == 0 ? 0.45 : 0.2);
        Strips slices(1, Strip{.height = type_.leading + air});
        for (Strips& cell : cells) {
            if (tallest < room_.height / 3) cell = {stacked(cell)};
            slices.resize(std::max(slices.size(), cell.size()));
            for (std::size_t i = 0; i < cell.size(); ++i) {
                const double top = i == 0 ? air : cell[i].gap;
                slices[i].overlay(cell[i], 0, top);
                slices[i].height = std::max(slices[i].height, top + cell[i].height);
            }
        }
        slices.back().height += air;
        if (slices.size() == 1)
            slices[0].height = std::max(slices[0].height, std::min(least_height, room_.height * 0.8));
        if (kind_.form.value_or(false))
            edges.insert(edges.end(), {left_ + hairline / 2, left_ + width_ - hairline / 2});
        for (Strip& slice : slices) {
            if (is_form_)
                for (const double edge : edges) slice.add_rule({edge - hairline / 2, 0, hairline, slice.height});
            if (kind_.panel)
                for (const double side : {left_, left_ + width_ - 2 * hairline})
                    slice.add_rule({side, 0, 2 * hairline, slice.height});
        }
        return slices;
    }

    Compositor& compositor_;
    const Node& table_;
    Column room_;
    Column type_;
    const Table& kind_;
    std::vector<Align> aligns_;
    std::vector<std::vector<Placed>> rows_;
    std::vector<Placed> cells_; // of all rows
    std::vector<double> widths_;
    double padding_ = 0;
    double left_ = 0;
    double width_ = 0;
    bool is_form_ = false;
};

} // namespace

Strips set_table(Compositor& compositor, const Node& table, const Column& column) {
    return TableSetter(compositor, table, column).run();
}

} // namespace tabook
