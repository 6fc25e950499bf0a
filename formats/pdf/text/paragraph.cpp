#include "formats/pdf/text/paragraph.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = Breakpoint::Kind;

/// The pieces between two breakpoints, with the words that these divide shaped anew.
std::vector<Piece> line_between(Compositor& compositor, const Pieces& pieces, const Breakpoint& from,
                                const Breakpoint& to) {
    std::vector<Piece> line;
    const std::size_t end = to.piece + (to.offset > 0 ? 1 : 0);
    for (std::size_t i = from.piece; i < end; ++i) {
        const Piece& piece = pieces.all[i];
        const std::size_t start = i == from.piece ? from.offset : 0;
        const bool divided = i == to.piece;
        const bool hyphen = i + 1 == end && to.kind == Kind::hyphen;
        if (i == from.piece && piece.slack > 0 && from.kind != Kind::forced)
            continue; // the space that became the break
        line.push_back(start > 0 || divided || hyphen
                           ? compositor.part_of(piece, start, divided ? to.offset : piece.shape->text.size(), hyphen)
                           : piece);
    }
    return line;
}

void put_in_visual_order(std::vector<Piece>& line) {
    if (std::ranges::none_of(line, &Piece::level)) return;
    std::vector<std::uint8_t> levels;
    levels.reserve(line.size());
    for (const Piece& piece : line) levels.push_back(piece.level);
    const std::vector<Piece> logical = std::exchange(line, {});
    for (const int index : visual_order(levels)) line.push_back(logical[static_cast<std::size_t>(index)]);
}

void add_piece(const Piece& piece, double x, double width, bool continues_link, Strip& strip) {
    const Look& look = piece.stretch->look;
    const double y = strip.baseline - look.rise;
    if (piece.shape != nullptr)
        strip.words.push_back(
            {piece.shape, static_cast<float>(x), static_cast<float>(y), static_cast<float>(look.size), look.tag});
    if (piece.height > 0)
        strip.fixtures.push_back({Fixture::Picture{piece.stretch->node->as<Image>()->asset, piece.stretch->node->place},
                                  {x, strip.baseline + 0.2 * look.size - piece.height, piece.width, piece.height},
                                  look.tag});
    if (look.underline) strip.add_rule({x, y + 0.11 * look.size, width, 0.045 * look.size});
    if (look.strike) strip.add_rule({x, y - 0.27 * look.size, width, 0.045 * look.size});
    if (look.link == nullptr) return;
    if (continues_link)
        std::find_if(strip.fixtures.rbegin(), strip.fixtures.rend(), [](const Fixture& each) {
            return std::holds_alternative<Link>(each.kind);
        })->box.width += width;
    else
        strip.fixtures.push_back({*look.link, {x, 0, width, strip.height}, look.link_tag});
}

Strip set_line(std::vector<Piece> line, const Column& column, double indent, const Breakpoint& end,
               bool right_to_left) {
    put_in_visual_order(line);
    Strip strip{.height = column.leading, .baseline = column.leading / 2 + 0.27 * column.em()};
    double excess = indent - column.width;
    double slack = 0;
    for (const Piece& piece : line) {
        excess += piece.width;
        slack += piece.slack;
        const double above = piece.height - strip.baseline; // a picture sinks a little, which leaves air above it
        if (above > 0) {
            strip.baseline += above;
            strip.height += above;
        }
    }
    const bool justify = column.alignment == Alignment::justified && end.kind != Kind::forced && slack > 0 &&
                         !is_too_loose(-excess / slack, end);
    const double ratio = slack > 0 && (justify || excess > 0) ? std::max(-excess / slack, -0.6) : 0;
    const double spare = std::max(0.0, -excess - ratio * slack);
    const bool leans_right =
        column.alignment == Alignment::right || (right_to_left && column.alignment != Alignment::left);
    double x = column.x + (right_to_left ? 0 : indent) +
               (column.alignment == Alignment::centre ? spare / 2
                : leans_right                         ? spare
                                                      : 0);
    const Link* link = nullptr;
    for (const Piece& piece : line) {
        const double width = piece.width + ratio * piece.slack;
        add_piece(piece, x, width, link == piece.stretch->look.link, strip);
        link = piece.stretch->look.link;
        x += width;
    }
    return strip;
}

} // namespace

Column Column::scaled(double factor) const {
    Column column = *this;
    column.look.size *= factor;
    column.leading *= factor;
    return column;
}

Column Column::aligned(Alignment to) const {
    Column column = *this;
    column.alignment = to;
    return column;
}

Column Column::in(FontStyle font) const {
    Column column = *this;
    column.look.font = font;
    return column;
}

Column Column::for_looking_up() const {
    Column column = *this;
    column.look.font.lining = true;
    return column;
}

Column Column::tagged(Compositor& compositor, Tag tag) const {
    Column column = *this;
    tag.parent = look.tag;
    column.look.tag = compositor.tags().add(std::move(tag));
    return column;
}

Column Column::untagged() const {
    Column column = *this;
    column.look.tag = nullptr;
    return column;
}

Strips set_paragraph(Compositor& compositor, const Nodes& inlines, const Column& column, Place place, Indent indent) {
    const Prose prose = prose_of(inlines, column.look, compositor.tags());
    const Pieces pieces =
        compositor.cut(prose, {column.width - indent.first - indent.inset, column.room().height}, place);
    const LineRules rules{column.width, indent.first,      column.em(), column.alignment == Alignment::justified,
                          indent.inset, indent.inset_lines};
    Strips strips;
    Breakpoint from{Kind::forced};
    auto anchor = prose.anchors.begin();
    for (const std::size_t index : break_lines(pieces.breaks, rules)) {
        const Breakpoint& to = pieces.breaks[index];
        const LineRules own = rules.of_line(strips.size());
        Column line = own.justified == rules.justified ? column : column.aligned(Alignment::start);
        line.width = own.width;
        if (compositor.right_to_left()) line.x += column.width - own.width;
        Strip& strip = strips.emplace_back(
            set_line(line_between(compositor, pieces, from, to), line, own.indent, to, pieces.right_to_left));
        strip.keep = to.kind == Kind::hyphen;
        for (; anchor != prose.anchors.end() &&
               (to.piece >= pieces.all.size() || anchor->first < pieces.all[to.piece].offset);
             ++anchor)
            strip.fixtures.push_back({anchor->second, {column.x}});
        from = to;
    }
    if (strips.size() >= 2) strips.front().keep = strips[strips.size() - 2].keep = true;
    return strips;
}

Widths measure_paragraph(Compositor& compositor, const Nodes& inlines, const Column& column, Place place) {
    const Prose prose = prose_of(inlines, column.untagged().look, compositor.tags());
    Widths widths;
    double word = 0;
    double line = 0;
    for (const Breakpoint& point : compositor.cut(prose, column.room(), place).breaks) {
        if (point.kind != Kind::plain && point.kind != Kind::forced) continue;
        widths.least = std::max(widths.least, point.end - word);
        word = point.next;
        if (point.kind != Kind::forced) continue;
        widths.most = std::max(widths.most, point.end - line);
        line = point.next;
    }
    return widths;
}

} // namespace tabook
