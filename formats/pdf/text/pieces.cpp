#include "formats/pdf/text/pieces.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace tabook {
namespace {

using Kind = Breakpoint::Kind;

constexpr std::string_view soft_hyphen = "\u00ad";
// Ems. A narrower one, once shrunk, lets words run together for the eye and in copied text.
constexpr double narrowest_space = 0.23;

bool is_ignorable(char32_t c) {
    return u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

bool is_ideographic(char32_t c) {
    return c >= 0x2E80 && u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_EAST_ASIAN_WIDTH) >= U_EA_FULLWIDTH;
}

/// Whether the text begins in Chinese or Japanese, or in Thai or its neighbours, whose words a dictionary finds.
bool has_no_spaces(std::string_view text) {
    std::size_t at = 0;
    const char32_t c = text.empty() ? 0 : next_code_point(text, at);
    return is_ideographic(c) ||
           u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

/// How far into a shaped word a character begins, in ems. Near enough: shaping both halves of every word is slow.
double width_before(const Shape& shape, std::size_t offset) {
    if (shape.right_to_left) {
        const auto glyph = std::ranges::find_if(shape.glyphs, [&](const Glyph& each) { return each.cluster < offset; });
        return glyph == shape.glyphs.end() ? 0 : shape.width - glyph->x;
    }
    const auto glyph = std::ranges::lower_bound(shape.glyphs, offset, {}, &Glyph::cluster);
    const bool last = glyph == shape.glyphs.end();
    const double x = last ? shape.width : glyph->x;
    const std::size_t next = last ? shape.text.size() : glyph->cluster;
    if (next == offset || glyph == shape.glyphs.begin()) return x;
    // Within a ligature.
    const Glyph& joined = glyph[-1];
    return x - (x - joined.x) * static_cast<double>(next - offset) / static_cast<double>(next - joined.cluster);
}

} // namespace

Room image_size(const Image& image, const Book& book, Room room) {
    constexpr double points_per_pixel = 0.75;
    const ImageInfo& info = book.assets[image.asset].image.value();
    const double ratio = info.width / info.height;
    const auto length = [](const Extent& extent, double whole) {
        return extent.percent ? extent.value * whole / 100 : extent.value;
    };
    const double wanted = image.width.value > 0    ? length(image.width, room.width)
                          : image.height.value > 0 ? length(image.height, room.height) * ratio
                                                   : info.width * points_per_pixel;
    const double width = std::min({std::max(wanted, 1.0), room.width, room.height * ratio});
    return {width, width / ratio};
}

/// Cuts one paragraph.
class Compositor::Cutter {
  public:
    Cutter(Compositor& compositor, const Prose& prose, Room room, Place place)
        : with_(compositor), prose_(prose), text_(prose.text), room_(room), place_(place) {
        // A line of code has its own direction, or a map drawn in characters would be mirrored.
        const bool code = prose.stretches.size() == 1 && prose.stretches[0].look.font.role == FontRole::code;
        out_.right_to_left = compositor.right_to_left() && !code;
        levels_ = bidi_levels(text_, out_.right_to_left);
    }

    Pieces run() && {
        std::size_t start = 0;
        for (const std::size_t end : with_.lines_.in(text_)) {
            add_segment(start, end);
            start = end;
        }
        if (out_.breaks.empty()) out_.breaks.emplace_back();
        out_.breaks.back().kind = Kind::forced;
        return std::move(out_);
    }

  private:
    /// From one place where a line may end to the next.
    void add_segment(std::size_t start, std::size_t end) {
        const std::size_t ink_end = start + text_.substr(start, end - start).find_last_not_of(" \n") + 1;
        const std::size_t first = out_.all.size();
        const double origin = x_;
        add_pieces(start, ink_end);
        add_inner_breaks(first, origin);

        Breakpoint point{Kind::plain, x_, 0, slack_, 0, out_.all.size()};
        if (text_[end - 1] == '\n') {
            point.kind = Kind::forced;
        } else if (ink_end < end) {
            add_pieces(ink_end, ink_end + 1);
        } else if (text_.substr(0, end).ends_with(soft_hyphen) && out_.all.back().shape != nullptr) {
            point.kind = Kind::hyphen;
            point.end += hyphen_width(out_.all.back());
        } else if (has_no_spaces(text_.substr(end))) {
            add({out_.all.back().stretch, nullptr, end, 0, 0, out_.all.back().stretch->look.size / 8, level_at(end)});
        }
        point.next = x_;
        point.next_slack = slack_;
        out_.breaks.push_back(point);
    }

    double hyphen_width(const Piece& piece) {
        const Look& look = piece.stretch->look;
        return with_.shaper_.shape("-", *piece.shape->face, look.font, piece.shape->right_to_left).width * look.size;
    }

    /// Hyphens; and for a run that is wider than the line, every gap between its characters.
    void add_inner_breaks(std::size_t first, double x) {
        const bool too_wide =
            x_ - x > room_.width - 2 * (first < out_.all.size() ? out_.all[first].stretch->look.size : 0);
        for (std::size_t i = first; i < out_.all.size(); x += out_.all[i++].width) {
            const Piece& piece = out_.all[i];
            if (too_wide && i > first) out_.breaks.push_back({Kind::desperate, x, x, slack_, slack_, i});
            if (piece.shape == nullptr) continue;
            const Look& look = piece.stretch->look;
            std::span<const std::size_t> hyphens;
            if (look.font.role != FontRole::code) hyphens = piece.shape->hyphens;
            std::vector<std::size_t> characters;
            if (too_wide) characters = Boundaries(UBRK_CHARACTER, "").in(piece.shape->text);
            for (const std::size_t offset : too_wide ? std::span<const std::size_t>(characters) : hyphens) {
                if (offset == piece.shape->text.size()) continue;
                const bool hyphen = std::ranges::binary_search(hyphens, offset);
                const double at = x + width_before(*piece.shape, offset) * look.size;
                out_.breaks.push_back({hyphen ? Kind::hyphen : Kind::desperate, at + (hyphen ? hyphen_width(piece) : 0),
                                       at, slack_, slack_, i, offset});
            }
        }
    }

    [[nodiscard]] std::uint8_t level_at(std::size_t offset) const {
        return offset < levels_.size() ? levels_[offset] : 0;
    }

    void add(const Piece& piece) {
        out_.all.push_back(piece);
        x_ += piece.width;
        slack_ += piece.slack;
    }

    void add_pieces(std::size_t at, std::size_t end) {
        while (at < end) {
            while (prose_.stretches[stretch_].end <= at) ++stretch_;
            const Stretch& stretch = prose_.stretches[stretch_];
            if (const auto* image = stretch.node->as<Image>()) {
                const Room size = image_size(*image, with_.book(), room_);
                add({&stretch, nullptr, at, size.width, size.height, 0, level_at(at)});
                at = stretch.end;
            } else {
                at = add_word(at, std::min(end, stretch.end), stretch);
            }
        }
    }

    /// Adds the text from `start` that has one face and direction, and returns its end. A space stands alone.
    std::size_t add_word(std::size_t start, std::size_t limit, const Stretch& stretch) {
        constexpr std::size_t longest = 256; // bytes; no line holds more of one word
        const Look& look = stretch.look;
        const Face* own = with_.fonts_.face_for(' ', look.font);
        const Face* face = nullptr;
        std::size_t end = start;
        bool space = false;
        while (end < limit && !space && level_at(end) == level_at(start)) {
            std::size_t next = end;
            const char32_t c = next_code_point(text_, next);
            const bool ignorable = is_ignorable(c);
            const bool clings = face != nullptr && (ignorable || (is_mark(c) && face->covers(c)));
            const Face* wanted = clings ? face : c == ' ' || ignorable ? own : with_.fonts_.face_for(c, look.font);
            const bool gap = c == ' ' || (c == 0xA0 && look.font.role != FontRole::code);
            if (wanted == nullptr) report_missing(c, stretch);
            if (wanted == nullptr) wanted = own;
            if (end > start && !clings && (gap || wanted != face || end - start > longest)) break;
            face = wanted;
            space = gap;
            end = next;
        }
        const Shape& shape =
            with_.shaper_.shape(text_.substr(start, end - start), *face, look.font, level_at(start) % 2 == 1);
        const double width = std::max(double{shape.width}, space ? narrowest_space : 0) * look.size;
        add({&stretch, &shape, start, width, 0, space ? width : 0, level_at(start)});
        if (const auto* numeral = stretch.node->as<Numeral>())
            reserve_numeral(shape, look, numeral->digits > 0 ? numeral->digits : with_.digits_);
        return end;
    }

    /// Lines break as if every number were the widest, so that a section's height does not depend on the numbering.
    void reserve_numeral(const Shape& shape, const Look& look, std::size_t digits) {
        if (std::ranges::all_of(shape.text, is_digit))
            x_ += look.size *
                  (with_.shaper_.shape(std::string(digits, '0'), *shape.face, look.font, false).width - shape.width);
        // "turn to" stays with its number: the two words before it, if they are short, within the sentence.
        constexpr std::size_t reach = 18;
        const std::size_t offset = out_.all.back().offset;
        std::size_t words = 0;
        for (auto point = out_.breaks.rbegin(); point != out_.breaks.rend() && words < 2 && point->kind != Kind::forced;
             ++point) {
            if (point->piece == 0 || point->piece >= out_.all.size() || offset - out_.all[point->piece].offset > reach)
                break;
            const Piece& before = out_.all[point->piece - 1];
            const bool between_words = point->offset == 0 && before.shape != nullptr;
            if (between_words && (before.stretch->node->is<Numeral>() ||
                                  contains(".,;:!?", before.shape->text.substr(before.shape->text.size() - 1))))
                break;
            if (point->kind != Kind::desperate && point->offset == 0) point->kind = Kind::unwanted;
            words += between_words ? 1 : 0;
        }
        const auto last = std::find_if(out_.breaks.rbegin(), out_.breaks.rend(), [](const Breakpoint& point) {
            return point.kind == Kind::plain || point.kind == Kind::forced;
        });
        if (last != out_.breaks.rend()) last->before_phrase = true;
    }

    void report_missing(char32_t c, const Stretch& stretch) {
        constexpr std::size_t reach = 1 << 16;
        Place place = place_;
        if (!with_.missing_.emplace(c, place).second) return;
        if (!place.known() || stretch.node->place.file != place.file)
            place = stretch.node->place.known() ? stretch.node->place : place;
        if (place.known())
            if (const std::size_t at = with_.job_.sources[place.file].text().substr(place.offset, reach).find(utf8(c));
                at != npos)
                place = place.part(at, utf8(c).size());
        std::ostringstream code;
        code << "U+" << std::hex << std::uppercase << std::setfill('0') << std::setw(4) << std::uint32_t{c};
        with_.job_.diagnostics.add(
            {Problem::missing_glyph, place,
             cat("no installed font has ", quote(utf8(c)), " (", code.str(), "), so the PDF shows a box"),
             cat("install one that does, such as ", c >= 0x1F000        ? "fonts-symbola"
                                                    : is_ideographic(c) ? "fonts-noto-cjk"
                                                                        : "fonts-noto-core")});
    }

    Compositor& with_;
    const Prose& prose_;
    std::string_view text_;
    Room room_;
    Place place_;
    std::vector<std::uint8_t> levels_;
    Pieces out_;
    std::size_t stretch_ = 0;
    double x_ = 0;
    double slack_ = 0;
};

Pieces Compositor::cut(const Prose& prose, Room room, Place place) { return Cutter(*this, prose, room, place).run(); }

const Shape* Compositor::read_as(const Shape& shape, std::string words) {
    Shape& copy = disguised_.emplace_back(shape);
    copy.reading = std::move(words);
    return &copy;
}

double Compositor::cap_height(FontStyle style) {
    const Face* face = fonts_.face_for('H', style);
    return face != nullptr ? face->cap_height() : 1;
}

Piece Compositor::part_of(const Piece& piece, std::size_t from, std::size_t to, bool hyphen) {
    const Shape& whole = *piece.shape;
    Piece part = piece;
    part.shape = &shaper_.shape(whole.text.substr(from, to - from) + (hyphen ? "-" : ""), *whole.face,
                                piece.stretch->look.font, whole.right_to_left);
    part.width = part.shape->width * piece.stretch->look.size;
    return part;
}

} // namespace tabook
