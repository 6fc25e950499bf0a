#include "formats/pdf/write/typefaces.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// From left to right.
std::vector<Cluster> clusters_of(const Shape& shape) {
    std::vector<Cluster> clusters;
    clusters.reserve(shape.glyphs.size());
    for (auto first = shape.glyphs.begin(); first != shape.glyphs.end();) {
        const auto end = std::find_if(first, shape.glyphs.end(),
                                      [&](const Glyph& glyph) { return glyph.cluster != first->cluster; });
        const bool last = shape.right_to_left ? first == shape.glyphs.begin() : end == shape.glyphs.end();
        const std::size_t next = last ? shape.text.size() : shape.right_to_left ? first[-1].cluster : end->cluster;
        clusters.push_back({{first, end}, std::string_view(shape.text).substr(first->cluster, next - first->cluster)});
        first = end;
    }
    return clusters;
}

/// A copy of the text has plain spaces, and none of the marks that only steer typesetting.
std::string as_copied(std::string_view text) {
    return replace_all(replace_all(replace_all(text, no_break_space, " "), "\u00ad", ""), "\ufeff", "");
}

std::string code_hex(unsigned code) { return hex(cat(static_cast<char>(code >> 8U), static_cast<char>(code))); }

/// Six capitals that tell one part of a font from another.
std::string subset_mark(const std::string& bytes) {
    std::string mark = hex(sha256(bytes)).substr(0, 6);
    for (char& c : mark) c = static_cast<char>(is_digit(c) ? 'A' + c - '0' : 'K' + c - 'a');
    return mark;
}

} // namespace

std::size_t Typefaces::font_of(const Face* face) {
    const auto index = static_cast<std::size_t>(std::ranges::find(fonts_, face, &Font::face) - fonts_.begin());
    if (index == fonts_.size()) fonts_.push_back({face});
    return index;
}

void Typefaces::note_glyphs(const Cluster& cluster, Font& font) {
    for (const Glyph& glyph : cluster.glyphs) {
        if (glyph.id >= font.glyphs.size()) font.glyphs.resize(glyph.id + 1);
        Use& use = font.glyphs[glyph.id];
        if (use.alone) continue;
        const std::string text = as_copied(cluster.text);
        use = {glyph.advance, text.empty() ? " " : text, cluster.glyphs.size() == 1 && !text.empty()};
    }
}

bool Typefaces::is_plain(const Cluster& cluster, const Font& font) {
    const Use& use = font.glyphs.at(cluster.glyphs[0].id);
    return cluster.glyphs.size() == 1 && use.alone && (use.text == cluster.text || use.text == as_copied(cluster.text));
}

void Typefaces::put(const Word& word, Font& font, Pen& pen) {
    const Shape& shape = *word.shape;
    std::vector<Cluster> clusters = clusters_of(shape);
    for (const Cluster& cluster : clusters) note_glyphs(cluster, font);
    if (!shape.reading && std::ranges::all_of(clusters, [&](const Cluster& each) { return is_plain(each, font); }))
        return pen.put(word, shape.glyphs);
    // Marks that stand above or below their letters would part a word in a copy, so it is read as one.
    if (!shape.right_to_left) clusters = {{shape.glyphs, shape.reading ? *shape.reading : shape.text}};
    for (const Cluster& cluster : clusters) {
        const bool plain = is_plain(cluster, font);
        if (!plain) pen.command(cat("/Span<</ActualText", pdf_text(as_copied(cluster.text)), ">>BDC"));
        pen.put(word, cluster.glyphs);
        if (!plain) pen.command("EMC");
    }
}

void Typefaces::show(std::span<const Word> words, double x, double y, std::string& out) {
    Pen pen(out, x, y);
    pen.command("BT");
    for (const Word& word : words) {
        const Shape& shape = *word.shape;
        if (shape.glyphs.empty()) continue;
        const std::size_t font = font_of(shape.face);
        pen.take(font, word);
        put(word, fonts_[font], pen);
    }
    pen.command("ET");
}

ObjectId Typefaces::embed(const Font& font, PdfFile& file) {
    std::vector<unsigned> glyphs;
    std::string widths;
    std::string meanings = "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
                           "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement "
                           "0>>def/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n"
                           "1 begincodespacerange <0000> <ffff> endcodespacerange\n";
    for (unsigned glyph = 0; glyph < font.glyphs.size(); ++glyph) {
        const Use& use = font.glyphs[glyph];
        if (use.text.empty()) continue;
        glyphs.push_back(glyph);
        const unsigned code = font.face->code_of(glyph);
        append(widths, code, '[', pdf_numbers({1000.0 * use.advance}), ']');
        append(meanings, "1 beginbfchar <", code_hex(code), "> <", utf16_hex(use.text), "> endbfchar\n");
    }
    meanings += "endcmap CMapName currentdict/CMap defineresource pop end end\n";

    const EmbeddedFont part = font.face->embed(glyphs);
    const std::string name = cat('/', subset_mark(part.bytes), '+', part.name);
    const ObjectId program =
        file.add_compressed(part.cff ? "/Subtype/CIDFontType0C" : cat("/Length1 ", part.bytes.size()), part.bytes);
    const ObjectId descriptor = file.add(
        cat("<</Type/FontDescriptor/FontName", name, "/Flags 4/StemV 80/ItalicAngle ", font.face->is_italic() ? -12 : 0,
            "/FontBBox[", pdf_numbers({-1000, 1000 * part.descent, 2000, 1000 * part.ascent}), "]/Ascent ",
            pdf_numbers({1000 * part.ascent}), "/Descent ", pdf_numbers({1000 * part.descent}), "/CapHeight ",
            pdf_numbers({1000 * font.face->cap_height()}), part.cff ? "/FontFile3 " : "/FontFile2 ", reference(program),
            ">>"));
    const ObjectId glyph_font =
        file.add(cat("<</Type/Font/BaseFont", name,
                     part.cff ? "/Subtype/CIDFontType0" : "/Subtype/CIDFontType2/CIDToGIDMap/Identity",
                     "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/FontDescriptor ",
                     reference(descriptor), "/W[", widths, "]>>"));
    const ObjectId to_unicode = file.add_compressed("", meanings);
    return file.add(cat("<</Type/Font/Subtype/Type0/Encoding/Identity-H/BaseFont", name, "/DescendantFonts[",
                        reference(glyph_font), "]/ToUnicode ", reference(to_unicode), ">>"));
}

bool Typefaces::lacks_glyphs() const {
    return std::ranges::any_of(fonts_, [](const Font& font) { return !font.glyphs.at(0).text.empty(); });
}

std::string Typefaces::embed(PdfFile& file) const {
    std::string entries;
    for (std::size_t i = 0; i < fonts_.size(); ++i) append(entries, "/F", i, ' ', reference(embed(fonts_[i], file)));
    return entries;
}

} // namespace tabook
