// Paints strips into a PDF, by Cairo. It decides nothing about where things go.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/images/cairo.hpp"
#include "formats/pdf/text/strip.hpp"

namespace tabook {

class Painter {
  public:
    /// For the press there are no links, outline or transparency.
    Painter(const Job& job, double width, double height, bool press);

    /// `x` and `y` are from the corner of the sheet.
    void paint(const Strip& strip, double x, double y);
    /// Makes a place on this page one that links and the outline can lead to.
    void add_destination(const std::string& name, double x, double y);
    void add_outline_entry(const std::string& text, const std::string& destination);
    void end_page(const std::string& label);
    std::string finish() &&;

  private:
    void begin_page();
    void paint_words(std::span<const Word> words, double x, double y);
    void add_glyphs(const Word& word, double x, double y);
    void paint_picture(const Fixture::Picture& picture, const Box& box);
    void add_link(const Link& link, const Box& box);
    Surface pixels_for(const Asset& asset, const Box& box);

    const Job& job_;
    bool press_;
    bool page_ended_ = false;
    std::string bytes_;
    std::map<const Face*, Handle<cairo_font_face_t, cairo_font_face_destroy>> faces_;
    std::map<std::size_t, Surface> small_pictures_;
    Surface surface_;
    Canvas canvas_;
    std::tuple<const Face*, float, bool> font_{}; // face, size and slant in use
    std::string text_;
    std::vector<cairo_glyph_t> glyphs_;
    std::vector<cairo_text_cluster_t> clusters_;
};

} // namespace tabook
