// Writes glyphs into one text object of a page.
#pragma once

#include "formats/pdf/text/strip.hpp"

namespace tabook {

/// One command shows the glyphs for as long as the font and the baseline go on.
class Pen {
  public:
    Pen(std::string& out, double x, double y) : out_(out), origin_x_(x), origin_y_(y) {}

    void take(std::size_t font, const Word& word);
    void put(const Word& word, std::span<const Glyph> glyphs);
    /// Ends the command that shows glyphs, and writes this one.
    void command(std::string_view text);

  private:
    std::string& out_;
    double origin_x_;
    double origin_y_;
    std::size_t font_ = std::string::npos;
    float size_ = 0;
    bool slanted_ = false;
    bool showing_ = false;
    double x_ = 0; // where the last glyph has left it
    double y_ = 0;
};

} // namespace tabook
