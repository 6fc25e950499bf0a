// Pictures that stand alone, and text that flows round a picture or an initial: that part of `Flow`.
#include "filter/model/placing.hpp"
#include "formats/page/measures.hpp"
#include "formats/pdf/layout/blocks.hpp"
#include "formats/pdf/text/drop_cap.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr double usual_wrapped_width = 0.4; // of the column, at most
constexpr double narrowest_beside = 8;      // ems of text
constexpr double narrowest_nested = 5;      // in a list or the like
constexpr double wrap_margin = 0.9;         // ems

bool is_sized(const Image& image) { return image.width.value > 0 || image.height.value > 0; }

Column caption_in(const Column& column) {
    Column caption = column.scaled(0.9).aligned(Alignment::centre);
    caption.look.font.italic = true;
    return caption;
}

bool is_plate(const Node& block) {
    const Node* image = figure_of(block);
    return image != nullptr && has_class(image->as<Image>()->attributes, "plate");
}

/// Whether a block that follows a wrapped picture stands below it. The choices are to be seen together.
bool begins_below(const Node& block) {
    const auto* div = block.as<Div>();
    return is_wrapped_figure(block) || (div != nullptr && div->attributes.has_class("the-end")) ||
           (block.is<List>() && std::ranges::all_of(block.children, holds_choice));
}

} // namespace

void Flow::each_block(Blocks blocks, const Column& column, const AddBlock& add_block) {
    while (!blocks.empty()) {
        std::size_t taken = 0;
        if (is_wrapped_figure(blocks[0]))
            taken = add_wrapped(blocks, column, add_block);
        else if (opening_ == size() && is_prose(blocks[0]))
            taken = add_opening(blocks, column, add_block);
        if (taken == 0) add_block(blocks[0]);
        blocks = blocks.subspan(std::max<std::size_t>(taken, 1));
    }
}

void Flow::clear_inset() {
    if (const double rest = std::exchange(inset_.height, 0); rest > 0) strips_.back().height += rest;
}

bool Flow::fits_beside(const Nodes& inlines, const Column& column) const {
    bool fits = inset_.height - gap_ > hairline && column.width - inset_.width >= narrowest_nested * column.em();
    walk(inlines, [&](const Node& node) {
        if (const auto* image = node.as<Image>())
            fits = fits && image_size(*image, compositor_.book(), column.room()).height < 1.25 * column.leading;
    });
    return fits;
}

/// Lines are set short at their ends, and moved only here. So a list's marker, or the line beside a condition, goes
/// along with its text.
std::size_t Flow::add_beside(Inset inset, Blocks blocks, const AddBlock& add_block) {
    const std::size_t holder = size() - 1; // the strip that the inset hangs from
    const Inset outer = std::exchange(inset_, inset);
    inset_.end = size();
    std::size_t taken = 0;
    for (; taken < blocks.size() && inset_.height > hairline && !begins_below(blocks[taken]); ++taken)
        add_block(blocks[taken]);
    clear_inset();
    for (std::size_t i = holder + 1; i < inset_.end; ++i) strips_[i].move_by(inset.shift);
    join_from(holder, inset_.end);
    inset_ = outer;
    return taken;
}

/// No page may end beside an inset, however long it is.
void Flow::join_from(std::size_t first, std::size_t end) {
    Strip all = stacked(std::span(strips_).subspan(first, end - first));
    all.gap = strips_[first].gap;
    all.new_page = strips_[first].new_page;
    all.keep = strips_[end - 1].keep;
    strips_[first] = std::move(all);
    strips_.erase(strips_.begin() + static_cast<std::ptrdiff_t>(first) + 1,
                  strips_.begin() + static_cast<std::ptrdiff_t>(end));
}

std::size_t Flow::add_opening(Blocks blocks, const Column& column, const AddBlock& add_block) {
    if (column.alignment != Alignment::justified || !compositor_.book().settings.look.drop_caps || indent_ != 0)
        return 0;
    DropCap opening =
        set_with_drop_cap(compositor_, blocks[0].children, column.tagged(compositor_, {"P"}), blocks[0].place);
    if (opening.lines.empty()) return 0;
    const std::size_t first = size();
    for (Strip& line : opening.lines) add(std::move(line));
    end_prose(first, blocks[0]);
    if (opening.lines.size() > 1) return 1;
    // Only a paragraph goes on beside the initial's lower half. A facing plate is not in its way.
    const auto next = std::find_if_not(blocks.begin() + 1, blocks.end(), is_plate);
    const auto beside = next != blocks.end() && is_prose(*next) ? Blocks(blocks.begin() + 1, next + 1) : Blocks();
    return 1 + add_beside({opening.width, 0.75 * column.leading, opening.width}, beside, add_block);
}

std::size_t Flow::add_wrapped(Blocks blocks, const Column& column, const AddBlock& add_block) {
    const Node& node = *figure_of(blocks[0]);
    const Image& image = *node.as<Image>();
    const double margin = wrap_margin * column.em();
    const double most = column.width - margin - narrowest_beside * column.em();
    double width = image_size(image, compositor_.book(), {column.width, 0.7 * column.room().height}).width;
    if (!is_sized(image))
        width = std::min({width, usual_wrapped_width * column.width, std::max(most, 3 * column.em())});
    const double word =
        image.captioned ? measure_paragraph(compositor_, node.children, caption_in(column), node.place).least : 0;
    Column own = column;
    own.width = std::max(width, std::min(word + 0.1, most));
    const bool left = image.placing == Image::Placing::left;
    if (!left) own.x += column.width - own.width;

    Flow figure(compositor_);
    if (own.width <= most) figure.add_picture(blocks[0], own, Extent{width});
    if (own.width > most || figure.height() > column.room().height) {
        compositor_.diagnostics().add(
            Problem::ignored, node.place,
            "in the PDF no text flows round this picture, as there is too little room beside it",
            own.width > most ? "give it a smaller width, or choose a wider column"
                             : "shorten its description, which is its caption");
        return 0;
    }
    clear_inset();
    const bool indents = after_paragraph_;
    Strip holder;
    holder.overlay(stacked(figure.strips_), 0, 0);
    add(std::move(holder));
    after_paragraph_ = indents && left == compositor_.right_to_left();
    Inset inset{own.width + margin, figure.height() + 0.3 * column.em()};
    if (left != compositor_.right_to_left()) inset.shift = left ? inset.width : -inset.width;
    return 1 + add_beside(inset, blocks.subspan(1), add_block);
}

void Flow::add_plate(const Node& image, const Column& column) {
    const std::string words = plain_text(image.children);
    Fixture plate{Fixture::Picture{.asset = image.as<Image>()->asset, .place = image.place, .plate = true},
                  {},
                  words.empty() ? nullptr
                                : column.tagged(compositor_, {.role = "Figure", .description = words}).look.tag};
    if (opening_ && !facing_plate_) {
        facing_plate_ = std::move(plate);
        return;
    }
    new_page_ = true;
    add({.height = column.height, .fixtures = {std::move(plate)}});
    new_page_ = true;
}

/// With its caption.
void Flow::add_picture(const Node& paragraph, const Column& column, std::optional<Extent> width) {
    Nodes inlines = paragraph.children;
    Image& image = *inlines.back().as<Image>();
    image.width = width.value_or(image.width);
    const std::size_t first = size();
    add_text(inlines, column.aligned(Alignment::centre), paragraph.place);
    if (image.captioned && !inlines.back().children.empty())
        add_text(inlines.back().children, caption_in(column), paragraph.place);
    keep_from(first);
}

void Flow::add_figure(const Node& paragraph, const Node& image, const Column& column) {
    const Image& kind = *image.as<Image>();
    if (is_plate(paragraph)) return add_plate(image, column);
    const bool across = kind.placing == Image::Placing::across;
    const bool spans = across && column.width == spans_.column && spans_.page > spans_.column;
    if (const PageMeasures page = measure_page(compositor_.book().settings);
        across && page.columns > 1 && column.width < page.column_width())
        compositor_.diagnostics().add(
            Problem::ignored, image.place,
            "in the PDF this picture cannot span the page from within a list, box or the like",
            "move it out, to stand among the section's own paragraphs");
    Column own = column;
    if (spans) own.width = spans_.page;
    clear_inset();
    skip(column.leading * (spans ? 0.75 : 0.5));
    const std::size_t first = size();
    add_picture(paragraph, own, across && !is_sized(kind) ? std::optional(Extent{100, true}) : std::nullopt);
    skip(column.leading / 2);
    if (!spans) return;
    for (Strip& strip : std::span(strips_).subspan(first)) strip.spans = true;
    strips_.back().height += 0.75 * column.leading; // as the columns below drop their gaps
}

} // namespace tabook
