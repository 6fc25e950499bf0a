// Words as a PDF's text, and the fonts that go with them.
#pragma once

#include "formats/pdf/write/objects.hpp"
#include "formats/pdf/write/pen.hpp"

#include <tsl/robin_map.h>

namespace tabook {

class Typefaces {
  public:
    /// Appends the words, which stand from `x` and `y` in a space whose y runs downwards.
    void show(std::span<const Word> words, double x, double y, std::string& out);
    /// Writes the fonts, and returns their entries for a dictionary of resources.
    std::string embed(PdfFile& file) const;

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
    /// Notes its glyphs. Returns whether each stands for just what its font says.
    static bool is_plain(const Shape& shape, Font& font);
    static void spell_out(const Word& word, const Font& font, Pen& pen);
    static ObjectId embed(const Font& font, PdfFile& file);

    std::vector<Font> fonts_;
    tsl::robin_map<const Shape*, GlyphRun> plain_words_; // most words come again
};

} // namespace tabook
