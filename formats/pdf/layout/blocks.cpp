#include "formats/pdf/layout/blocks.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/pdf/layout/table.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

constexpr std::size_t short_choice = 4;  // lines that are not split over a page turn
constexpr std::size_t short_choices = 7; // the same for a whole list of them
constexpr double paragraph_indent = 1.3; // ems

/// A line of code whose spaces survive, and that can still be broken at them.
std::string spaced_code(std::string_view line) {
    std::string out;
    std::size_t column = 0;
    for (const char c : line) {
        const std::size_t spaces = c == '\t' ? 4 - column % 4 : c == ' ' ? 1 : 0;
        for (std::size_t i = 0; i < spaces; ++i)
            out += out.empty() || out.back() == ' ' || out.ends_with(no_break_space) ? no_break_space : " ";
        if (spaces == 0) out += c;
        column += std::max<std::size_t>(spaces, 1);
    }
    return out;
}

} // namespace

void Flow::add(Strip strip) {
    clear_inset();
    add_line(std::move(strip));
}

void Flow::add_line(Strip strip) {
    strip.gap = std::max(strip.gap, std::exchange(gap_, 0));
    strip.new_page = std::exchange(new_page_, false);
    for (Fixture& anchor : std::exchange(anchors_, {})) strip.fixtures.push_back(std::move(anchor));
    inset_.height -= strip.gap + strip.height;
    strips_.push_back(std::move(strip));
    after_paragraph_ = false;
}

void Flow::keep_from(std::size_t first, bool and_next) {
    for (std::size_t i = first; i + (and_next ? 0 : 1) < strips_.size(); ++i) strips_[i].keep = true;
}

Strips Flow::finish() && {
    if (!anchors_.empty() && !strips_.empty())
        strips_.back().fixtures.insert(strips_.back().fixtures.end(), anchors_.begin(), anchors_.end());
    if (new_page_ || (strips_.empty() && !anchors_.empty())) add(Strip{});
    return std::move(strips_);
}

Column Flow::narrowed(Column column, double start, double end) const {
    // However deep the nesting, a line keeps room for a few words.
    const double share = std::clamp((column.width - 8 * column.em()) / (start + end), 0.0, 1.0);
    column.x += share * (compositor_.right_to_left() ? end : start);
    column.width -= share * (start + end);
    return column;
}

void Flow::add_blocks(std::span<const Node> blocks, const Column& column) {
    each_block(blocks, column,
               [&](const Node& node) { std::visit([&](const auto& kind) { add(kind, node, column); }, node.kind); });
}

void Flow::add_text(const Nodes& inlines, const Column& column, Place place, Tag tag) {
    const Column own = column.tagged(compositor_, std::move(tag));
    Indent indent{std::exchange(indent_, 0)};
    if (inset_.height > 0 && !fits_beside(inlines, column)) clear_inset();
    if (inset_.height > 0)
        indent = {indent.first, inset_.width,
                  static_cast<std::size_t>(std::ceil((inset_.height - gap_ - hairline) / column.leading))};
    const std::size_t first = size();
    for (Strip& line : set_paragraph(compositor_, inlines, own, place, indent)) {
        if (size() - first == indent.inset_lines) inset_.height = 0;
        if (size() - first < indent.inset_lines) inset_.end = size() + 1;
        add_line(std::move(line));
    }
}

void Flow::add_rule(const Column& column, double length, double height) {
    length = std::min(length, column.width);
    const double spare = column.width - length;
    Strip strip{.height = height};
    strip.add_rule({column.x + (column.alignment == Alignment::centre ? spare / 2
                                : compositor_.right_to_left()         ? spare
                                                                      : 0),
                    (height - hairline) / 2, length, hairline});
    add(std::move(strip));
}

void Flow::add(const Paragraph& /*paragraph*/, const Node& node, const Column& column) {
    if (const Node* image = figure_of(node)) return add_figure(node, *image, column);
    const bool indents =
        after_paragraph_ && (column.alignment == Alignment::justified || column.alignment == Alignment::start);
    const std::size_t first = size();
    if (indents) indent_ = std::min(paragraph_indent * column.em(), column.width / 4);
    add_text(node.children, column, node.place);
    end_prose(first, node);
}

void Flow::end_prose(std::size_t first, const Node& paragraph) {
    if (size() - first <= short_choice && holds_choice(paragraph)) keep_from(first);
    after_paragraph_ = true;
}

void Flow::add(const Heading& heading, const Node& node, const Column& column) {
    Column own = column.aligned(column.alignment == Alignment::justified ? Alignment::start : column.alignment);
    (heading.level - compositor_.book().heading_level <= 1 ? own.look.font.bold : own.look.font.italic) = true;
    skip(column.leading);
    const std::size_t first = size();
    own.look.font.role = FontRole::heading;
    add_text(node.children, own, node.place,
             {.role = "H", .level = std::max(2, heading.level - compositor_.book().heading_level + 1)});
    keep_from(first, true);
}

void Flow::add(const Quote& /*quote*/, const Node& node, const Column& column) {
    end_paragraph(column.leading / 2);
    add_blocks(node.children,
               narrowed(column, 1.6 * column.em(), 1.6 * column.em()).tagged(compositor_, {"BlockQuote"}));
    end_paragraph(column.leading / 2);
}

void Flow::add_hanging(const std::string& marker, const Nodes& blocks, const Column& column, double indent,
                       Place place) {
    const bool mirrored = compositor_.right_to_left();
    Column margin =
        column.aligned(mirrored ? Alignment::left : Alignment::right).for_looking_up().tagged(compositor_, {"Lbl"});
    const bool in_list = column.look.tag != nullptr && column.look.tag->role == "LI";
    const Column text = narrowed(column, indent, 0).tagged(compositor_, {in_list ? "LBody" : "Div"});
    // An item whose second line went back under a picture would begin before its own marker.
    if (inset_.shift != 0 && inset_.height - gap_ < 2 * column.leading) clear_inset();
    const std::size_t first = size();
    after_paragraph_ = false;
    // Where a narrow column cannot spare the whole indent, the first line makes room for the marker.
    if (const double lacking = indent - (column.width - text.width); lacking > 0.3 * column.em()) {
        indent_ = std::min(lacking, text.width / 2);
        if (blocks.empty() || !blocks[0].is<Paragraph>()) add_text({}, text, place);
    }
    add_blocks(blocks, text);
    after_paragraph_ = false;
    if (size() == first) add_text({}, text, place);

    // The marker ends a little before the text. It goes first, so that copied text reads in order.
    margin.width = std::max(indent - 0.45 * column.em(), column.em());
    if (mirrored) margin.x += column.width - margin.width;
    const Strip sign = set_paragraph(compositor_, only_text(marker), margin, place).front();
    Strip& line = strips_[first];
    const auto words = static_cast<std::ptrdiff_t>(line.words.size());
    line.overlay(sign, 0, line.baseline > 0 ? line.baseline - sign.baseline : 0);
    std::rotate(line.words.begin(), line.words.begin() + words, line.words.end());
}

void Flow::add(const List& list, const Node& node, const Column& column) {
    const bool nested = after_paragraph_ && column.alignment == Alignment::start;
    const bool choices = std::ranges::all_of(node.children, holds_choice);
    const std::size_t digits =
        list.ordered ? cat(list.start + static_cast<long long>(node.children.size()) - 1).size() : 1;
    const double indent = column.em() * (paragraph_indent + 0.55 * static_cast<double>(digits - 1));
    const std::size_t first = size();
    if (!nested) skip(column.leading / 2);
    const Column whole = column.tagged(compositor_, {.role = "L", .numbering = list.ordered ? "Decimal" : "Disc"});
    long long number = list.start;
    for (const Node& item : node.children) {
        const auto checked = item.as<Item>()->checked;
        const bool loose =
            !item.children.empty() && item.children[0].is<Paragraph>() && !item.children[0].as<Paragraph>()->tight;
        if (loose) skip(column.leading / 2);
        add_hanging(checked        ? (*checked ? "☑" : "☐")
                    : list.ordered ? cat(number, '.')
                    : nested       ? "–"
                                   : "•",
                    item.children,
                    whole.aligned(loose && !choices ? column.alignment : Alignment::start).tagged(compositor_, {"LI"}),
                    checked ? indent + 0.2 * column.em() : indent, item.place);
        ++number;
    }
    if (choices && size() - first <= short_choices) keep_from(first);
    if (!nested) skip(column.leading / 2);
}

void Flow::add(const CodeBlock& code, const Node& node, const Column& column) {
    const std::string_view text = std::string_view(code.text).substr(0, code.text.find_last_not_of('\n') + 1);
    const auto lines = split(text, '\n');
    clear_inset();
    // A map drawn in characters is better small than folded, within reason.
    constexpr double character_width = 0.52; // ems of the body type
    std::size_t longest = 1;
    for (const std::string_view line : lines) longest = std::max(longest, code_points(spaced_code(line)).size());
    const double fit = column.width / (character_width * column.em() * static_cast<double>(longest));
    const Column own = column.scaled(std::clamp(fit, 0.7, 1.0)).aligned(Alignment::left);
    skip(column.leading / 2);
    const std::size_t first = size();
    for (const std::string_view line : lines) add_text(only({Code{spaced_code(line)}}), own, node.place);
    strips_[first].keep = size() - first > 1;
    keep_from(std::max(first + 2, size()) - 2);
    skip(column.leading / 2);
}

void Flow::add(const SceneBreak& /*rule*/, const Node& /*node*/, const Column& column) {
    const Book& book = compositor_.book();
    const Place place = book.settings.place_of("ornament");
    const Column centred = column.untagged().aligned(Alignment::centre);
    Strip strip{.height = 2 * column.leading};
    if (const auto asset = book.design_assets.ornament) {
        const Room size = image_size({.height = {column.leading}, .asset = *asset}, book, column.room());
        strip.fixtures.push_back({Fixture::Picture{.asset = *asset, .place = place, .ornament = true},
                                  Box{column.x, 0, column.width, strip.height}.centred(size.width, size.height)});
    } else if (const std::string& signs = book.settings.look.ornament; !signs.empty()) {
        const Strip line = stacked(
            set_paragraph(compositor_, only_text(replace_all(signs, " ", no_break_space)), centred.scaled(0.8), place));
        strip.overlay(line, 0, (strip.height - line.height) / 2);
    }
    if (book.settings.look.ornament.empty())
        add_rule(centred, 3 * column.em(), strip.height);
    else
        add(std::move(strip));
    keep_from(size() - 1, true);
}

void Flow::add(const PageBreak& /*page_break*/, const Node& /*node*/, const Column& /*column*/) {
    clear_inset();
    new_page_ = true;
    after_paragraph_ = false;
}

void Flow::add(const Anchor& anchor, const Node& /*node*/, const Column& column) {
    anchors_.push_back({anchor, {column.x}});
}

void Flow::add(const Table& /*table*/, const Node& node, const Column& column) {
    skip(0.75 * column.leading);
    for (Strip& row : set_table(compositor_, node, column)) add(std::move(row));
    skip(0.75 * column.leading);
}

} // namespace tabook
