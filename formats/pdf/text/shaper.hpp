// Shapes words by HarfBuzz and finds their hyphens, each word once.
#pragma once

#include "formats/pdf/text/fonts.hpp"
#include "formats/pdf/text/hyphenator.hpp"

#include <tsl/robin_map.h>

#include <array>
#include <deque>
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

/// For one thread. A copy is for another: it shares the fonts and the book's plain words, and must not outlast the
/// first.
class Shaper {
  public:
    explicit Shaper(const Job& job);
    Shaper(const Shaper& first);
    Shaper& operator=(const Shaper&) = delete;

    /// As that of the fonts, which are asked only once.
    const Face* face_for(char32_t c, FontStyle style) {
        const Face* known = c < ascii_[0].size() ? ascii_[style.kind()][c] : nullptr;
        return known != nullptr ? known : find_face(c, style);
    }
    /// The result lasts as long as the Shaper does.
    const Shape& shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left);
    [[nodiscard]] Fonts& fonts() { return *fonts_; }

  private:
    using Words = tsl::robin_map<std::string_view, const Shape*>;

    const Face* find_face(char32_t c, FontStyle style);
    void learn_words(const Book& book);

    const Settings& settings_;
    std::shared_ptr<Fonts> fonts_;
    Hyphenator hyphenator_;
    std::array<std::array<const Face*, 128>, FontStyle::kinds> ascii_{};
    std::array<std::unordered_map<char32_t, const Face*>, FontStyle::kinds> others_{};
    std::deque<Shape> shapes_;
    const Face* plain_face_ = nullptr;
    const Shape* plain_space_ = nullptr;
    std::shared_ptr<Words> plain_words_ = std::make_shared<Words>(); // only the constructor adds to them
    std::map<std::pair<const Face*, unsigned>, Words> other_words_;  // by the face, and how it is used
};

} // namespace tabook
