// Shapes words by HarfBuzz and finds their hyphens, each word once.
#pragma once

#include "formats/pdf/text/fonts.hpp"
#include "formats/pdf/text/hyphenator.hpp"

#include <map>
#include <unordered_map>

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
    std::vector<std::size_t> hyphens{};   // offsets in the text
};

class Shaper {
  public:
    explicit Shaper(const Job& job) : settings_(job.book.settings), hyphenator_(job) {}

    /// The result lasts as long as the Shaper does.
    const Shape& shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left);

  private:
    /// All but the text that a shape depends on.
    struct Manner {
        const Face* face;
        bool small_caps;
        bool lining;
        bool slanted;
        bool right_to_left;

        auto operator<=>(const Manner&) const = default;
    };

    const Settings& settings_;
    Hyphenator hyphenator_;
    std::map<Manner, std::unordered_map<std::string, Shape>> shapes_;
};

} // namespace tabook
