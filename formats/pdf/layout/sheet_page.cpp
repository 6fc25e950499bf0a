// The adventure sheet, set to fill its page: that part of `Flow`.
#include "formats/pdf/layout/blocks.hpp"
#include "formats/pdf/layout/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tabook {
namespace {

constexpr std::size_t fewest_foes = 3;

bool holds_boxes(const Node& block) { return is_div(block, "sheet-boxes"); }

class SheetSetter {
  public:
    SheetSetter(Compositor& compositor, Node sheet, const Column& column)
        : compositor_(compositor), blocks_(std::move(sheet.children)), column_(column), gap_(0.6 * column.leading) {
        const auto boxes = std::ranges::find_if(blocks_, holds_boxes);
        if (boxes != blocks_.end() && boxes + 1 != blocks_.end() && boxes[1].is<Table>()) foes_ = &boxes[1];
        if (foes_ != nullptr) foes_->children.resize(1 + fewest_foes, Node(foes_->children.back()));
    }

    /// A sheet that is a little too long for `room` is set smaller. A longer one goes on over more pages.
    Strips fill(double room) && {
        const Column whole = column_;
        for (const double scale : {1.0, 0.93, 0.86}) {
            column_ = whole.scaled(scale);
            if (height_of(blocks_) < room) return fill_page(blocks_, room);
        }
        column_ = whole;
        Strips all;
        for (std::span<const Node> rest = blocks_; !rest.empty(); room = column_.height) {
            std::size_t fitting = 1;
            while (fitting < rest.size() && height_of(rest.first(fitting + 1)) < room) ++fitting;
            Strips page = fill_page(rest.first(fitting), room);
            if (!page.empty()) page.front().new_page = !all.empty();
            all.insert(all.end(), page.begin(), page.end());
            rest = rest.subspan(fitting);
        }
        return all;
    }

  private:
    double height_of(std::span<const Node> blocks) { return stacked(set(blocks, column_.untagged(), 0)).height + 1; }

    /// What is left of `room` goes mostly to the foes, if they are among the blocks, and the rest to the boxes.
    Strips fill_page(std::span<const Node> blocks, double room) {
        double spare = std::max(room - height_of(blocks), 0.0);
        if (std::ranges::any_of(blocks, [&](const Node& block) { return &block == foes_; })) {
            const double row = set_table(compositor_, *foes_, column_.untagged()).back().height;
            const double more = std::floor((std::ranges::any_of(blocks, holds_boxes) ? 0.75 : 1) * spare / row);
            foes_->children.insert(foes_->children.end(), static_cast<std::size_t>(more), Node(foes_->children.back()));
            spare -= more * row;
        }
        return set(blocks, column_, spare);
    }

    Strips set(std::span<const Node> blocks, const Column& column, double growth) {
        Strips all;
        for (const Node& block : blocks) {
            Strips own;
            if (holds_boxes(block)) {
                own = set_boxes(block.children, column, growth);
            } else {
                Flow flow(compositor_);
                flow.add_blocks({&block, 1}, column);
                own = std::move(flow).finish();
            }
            if (!own.empty()) own.front().gap = all.empty() ? 0 : gap_;
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    /// Each goes into the shorter of two columns, and the last of each column grows to make them level.
    Strips set_boxes(const Nodes& boxes, const Column& column, double growth) {
        Column half = column;
        if (boxes.size() > 1) half.width = (column.width - gap_) / 2;
        Strips bands;
        std::array<Nodes, 2> sides;
        std::array<double, 2> heights{};
        for (const Node& box : boxes) {
            const double own = stacked(set_table(compositor_, box, half.untagged())).height + gap_;
            if (!sides[0].empty() && std::ranges::min(heights) + own > 0.6 * column.height)
                bands.push_back(set_band(std::exchange(sides, {}), std::exchange(heights, {}), 0, half));
            const std::size_t side = heights[1] < heights[0] ? 1 : 0;
            sides.at(side).push_back(box);
            heights.at(side) += own;
        }
        bands.push_back(set_band(sides, heights, growth, half));
        return bands;
    }

    Strip set_band(std::array<Nodes, 2> sides, std::array<double, 2> heights, double growth, const Column& half) {
        Strip band{.height = std::ranges::max(heights) - gap_ + growth, .gap = gap_};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            Column own = half;
            if ((side == 1) != compositor_.right_to_left()) own.x += column_.width - half.width;
            double y = 0;
            for (Node& box : sides.at(side)) {
                if (&box == &sides.at(side).back()) grow(box, band.height - y, own);
                const Strip strip = stacked(set_table(compositor_, box, own));
                band.overlay(strip, 0, y);
                y += strip.height + gap_;
            }
        }
        return band;
    }

    /// A box whose last line is blank gains lines, and any other has its own spread.
    void grow(Node& box, double height, const Column& column) {
        const Strips rows = set_table(compositor_, box, column.untagged());
        const double room = height - rows.front().height;
        const auto fitting = static_cast<std::size_t>(room / rows.back().height + 0.01);
        if (plain_text(box.children.back().children).empty() && fitting >= box.children.size())
            box.children.resize(1 + fitting, Node(box.children.back()));
        box.as<Table>()->row_height = room / static_cast<double>(box.children.size() - 1);
    }

    Compositor& compositor_;
    Nodes blocks_;
    Column column_;
    double gap_;
    Node* foes_ = nullptr;
};

} // namespace

void Flow::add_sheet(const Node& node, const Column& column) {
    // A heading or a few lines share its page. After more, it has a page of its own.
    const bool shares = height() < column.height / 5;
    new_page_ = new_page_ || !shares;
    const std::size_t first = shares ? 0 : size();
    const double room = column.height - (shares ? height() + gap_ : 0);
    const Strips strips = SheetSetter(compositor_, node, column).fill(room);
    for (const Strip& strip : strips) {
        skip(strip.gap);
        new_page_ = new_page_ || strip.new_page;
        add(strip);
    }
    if (stacked(strips).height <= room) keep_from(first);
    end_paragraph(column.leading);
}

} // namespace tabook
