#include "formats/pdf/write/pen.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/write/objects.hpp"

#include <cmath>

namespace tabook {
namespace {

void add_code_byte(std::string& out, char byte) {
    if (byte == '(' || byte == ')' || byte == '\\' || byte == '\r') out += '\\';
    out += byte == '\r' ? 'r' : byte;
}

} // namespace

void Pen::take(std::size_t font, const Word& word) {
    if (std::tuple(font, word.size, word.shape->slanted) == std::tie(font_, size_, slanted_)) return;
    std::tie(font_, size_, slanted_) = std::tuple(font, word.size, word.shape->slanted);
    command(cat("/F", font, ' ', pdf_numbers({size_}), "Tf"));
}

void Pen::put(const Word& word, std::span<const Glyph> glyphs) {
    for (const Glyph& glyph : glyphs) {
        const double x = origin_x_ + word.x + glyph.x * size_;
        const double y = origin_y_ + word.y + glyph.y * size_;
        if (!showing_ || y != y_) {
            command(pdf_numbers({1, 0, slanted_ ? 0.2 : 0, -1, x, y}) + "Tm");
            out_ += "[(";
            std::tie(showing_, x_, y_) = std::tuple(true, x, y);
        }
        const long kerning = std::lround(1000 * (x - x_) / size_); // thousandths of an em
        if (kerning != 0) append(out_, ')', -kerning, '(');
        const unsigned code = word.shape->face->code_of(glyph.id);
        add_code_byte(out_, static_cast<char>(code >> 8U));
        add_code_byte(out_, static_cast<char>(code));
        x_ += (static_cast<double>(kerning) / 1000 + glyph.advance) * size_;
    }
}

void Pen::command(std::string_view text) {
    append(out_, showing_ ? ")]TJ\n" : "", text, '\n');
    showing_ = false;
}

} // namespace tabook
