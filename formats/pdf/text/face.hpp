// One font, by HarfBuzz: its characters, its measures, and the part of it that a PDF holds.
#pragma once

#include "filter/assets/font_file.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

struct hb_font_t;

namespace tabook {

/// Lengths are in ems, upwards.
struct EmbeddedFont {
    std::string name{};
    std::string bytes{}; // in which each glyph keeps its number
    bool cff = false;    // else TrueType
    double ascent = 0;
    double descent = 0;
};

class Face {
  public:
    Face(const OpenFont& opened, bool italic);
    /// In fontconfig's way, the upper half of `index` picks a named instance.
    static Face installed(const std::string& file, int index, bool italic);

    /// Of a variable font.
    void set_weight(float weight);

    [[nodiscard]] bool is_readable() const;
    [[nodiscard]] bool may_be_embedded() const { return licence_ != Licence::restricted; }
    [[nodiscard]] bool is_italic() const { return italic_; }
    [[nodiscard]] bool covers(char32_t c) const;
    [[nodiscard]] double cap_height() const;
    /// What a PDF calls a glyph.
    [[nodiscard]] unsigned code_of(unsigned glyph) const { return glyph < codes_.size() ? codes_[glyph] : glyph; }
    [[nodiscard]] EmbeddedFont embed(std::span<const unsigned> glyphs) const;
    [[nodiscard]] hb_font_t* font() const { return font_.get(); }

  private:
    bool italic_;
    Licence licence_;
    std::shared_ptr<hb_font_t> font_;
    std::vector<unsigned> codes_;
};

} // namespace tabook
