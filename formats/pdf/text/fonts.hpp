// Finds fonts by fontconfig and shapes words by HarfBuzz, each word once.
#pragma once

#include "filter/model/book.hpp"
#include "formats/pdf/text/face.hpp"

#include <memory>

namespace tabook {

/// Lengths are in ems.
struct Glyph {
    unsigned id;
    unsigned cluster; // the offset of its first character in the text
    float x;
    float y;
    float advance; // as the font has it, without kerning
};

struct Shape {
    const Face* face = nullptr;
    std::string text{};
    std::vector<Glyph> glyphs{}; // from left to right
    float width = 0;
    bool right_to_left = false;
    bool slanted = false;                 // italic was asked of a face that has none
    std::optional<std::string> reading{}; // what it stands for, if that is not its text
};

enum class FontRole { text, code, heading, number };

struct FontStyle {
    bool bold = false;
    bool italic = false;
    FontRole role = FontRole::text;
    bool small_caps = false;

    bool operator==(const FontStyle&) const = default;
};

class Fonts {
  public:
    Fonts(const Book& book, Diagnostics& diagnostics);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// The style's own face if it has the character, else the best that has; null if none does.
    const Face* face_for(char32_t c, FontStyle style);
    /// The result lasts as long as the Fonts do.
    const Shape& shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tabook
