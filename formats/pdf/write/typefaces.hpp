// Words as a PDF's text, and the fonts that go with them.
#pragma once

#include "formats/pdf/write/objects.hpp"
#include "formats/pdf/write/pen.hpp"

namespace tabook {

/// Glyphs that stand together for some characters.
struct Cluster {
    std::span<const Glyph> glyphs;
    std::string_view text;
};

class Typefaces {
  public:
    /// Appends the words, which stand from `x` and `y` in a space whose y runs downwards.
    void show(std::span<const Word> words, double x, double y, std::string& out);
    /// Writes the fonts, and returns their entries for a dictionary of resources.
    std::string embed(PdfFile& file) const;
    /// Whether a box has stood for a character that no font has.
    [[nodiscard]] bool lacks_glyphs() const;

  private:
    struct Use {
        float advance = 0;
        std::string text{}; // what it stands for, unless a page says otherwise
        bool alone = false; // it has been seen to stand for that by itself
    };
    struct Font {
        const Face* face;
        std::vector<Use> glyphs{}; // by id; those that are not used have no text
    };

    std::size_t font_of(const Face* face);
    static void note_glyphs(const Cluster& cluster, Font& font);
    /// Whether it is one glyph, which stands for just what its font says.
    static bool is_plain(const Cluster& cluster, const Font& font);
    static void put(const Word& word, Font& font, Pen& pen);
    static ObjectId embed(const Font& font, PdfFile& file);

    std::vector<Font> fonts_;
};

} // namespace tabook
