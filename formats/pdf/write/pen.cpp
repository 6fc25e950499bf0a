#include "formats/pdf/write/pen.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/write/objects.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

void add_code_byte(std::string& out, char byte) {
    if (byte == '(' || byte == ')' || byte == '\\' || byte == '\r') out += '\\';
    out += byte == '\r' ? 'r' : byte;
}

/// Moves the pen on, by whole thousandths of an em. Returns how far it went.
double add_kerning(std::string& out, double ems) {
    const long thousandths = std::lround(ems * 1000);
    if (thousandths != 0) append(out, ')', -thousandths, '(');
    return static_cast<double>(thousandths) / 1000;
}

} // namespace

bool is_level(std::span<const Glyph> glyphs) {
    return std::ranges::all_of(glyphs, [&](const Glyph& glyph) { return glyph.y == glyphs[0].y; });
}

GlyphRun run_of(const Face& face, std::span<const Glyph> glyphs) {
    GlyphRun run{.x = glyphs[0].x, .y = glyphs[0].y, .end = glyphs[0].x};
    for (const Glyph& glyph : glyphs) {
        run.end += add_kerning(run.codes, glyph.x - run.end) + glyph.advance;
        const unsigned code = face.code_of(glyph.id);
        add_code_byte(run.codes, static_cast<char>(code >> 8U));
        add_code_byte(run.codes, static_cast<char>(code));
    }
    return run;
}

void Pen::take(std::size_t font, const Word& word) {
    if (std::tuple(font, word.size, word.shape->slanted) == std::tie(font_, size_, slanted_)) return;
    std::tie(font_, size_, slanted_) = std::tuple(font, word.size, word.shape->slanted);
    command(cat("/F", font, ' ', pdf_numbers({size_}), "Tf"));
}

void Pen::put(const Word& word, const GlyphRun& run) {
    const double x = origin_x_ + word.x + run.x * size_;
    const double y = origin_y_ + word.y + run.y * size_;
    if (showing_ && y == y_) {
        x_ += add_kerning(out_, (x - x_) / size_) * size_;
    } else {
        command(pdf_numbers({1, 0, slanted_ ? 0.2 : 0, -1, x, y}) + "Tm");
        out_ += "[(";
        std::tie(showing_, x_, y_) = std::tuple(true, x, y);
    }
    out_ += run.codes;
    x_ += (run.end - run.x) * size_;
}

void Pen::put(const Word& word, std::span<const Glyph> glyphs) {
    for (const Glyph& glyph : glyphs) put(word, run_of(*word.shape->face, {&glyph, 1}));
}

void Pen::command(std::string_view text) { append(out_, std::exchange(showing_, false) ? ")]TJ\n" : "", text, '\n'); }

} // namespace tabook
