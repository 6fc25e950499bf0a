#include "formats/pdf/text/shaper.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <hb.h>

#include <algorithm>
#include <atomic>

namespace tabook {
namespace {

/// Figures all have one width, as the room for a section's number is reserved before that is known.
std::vector<hb_feature_t> features_of(FontStyle style, const std::string& figures) {
    std::vector<hb_feature_t> all;
    const auto add = [&](const char* name) {
        all.push_back({hb_tag_from_string(name, -1), 1, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    };
    if (style.small_caps) add("smcp");
    if (!figures.empty()) add("tnum");
    if (!figures.empty()) add(figures == "lining" || style.role == FontRole::number ? "lnum" : "onum");
    return all;
}

/// Gives a shape its glyphs and its width.
void set_glyphs(Shape& shape, FontStyle style, const Settings& settings) {
    thread_local const Handle<hb_buffer_t, hb_buffer_destroy> kept(hb_buffer_create());
    hb_buffer_t* buffer = kept.get();
    const Face& face = *shape.face;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf8(buffer, shape.text.data(), static_cast<int>(shape.text.size()), 0, -1);
    hb_buffer_set_direction(buffer, shape.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string(settings.lang.c_str(), -1));
    hb_buffer_guess_segment_properties(buffer);
    const std::vector<hb_feature_t> features = features_of(style, settings.look.figures);
    hb_shape(face.font(), buffer, features.data(), static_cast<unsigned>(features.size()));

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
    const auto em = static_cast<float>(hb_face_get_upem(hb_font_get_face(face.font())));
    const auto ems = [&](hb_position_t units) { return static_cast<float>(units) / em; };
    const float tracking = style.small_caps && !shape.right_to_left ? 0.03F : 0;
    shape.glyphs.reserve(count);
    for (unsigned i = 0; i < count; ++i) {
        shape.glyphs.push_back({infos[i].codepoint, infos[i].cluster, shape.width + ems(positions[i].x_offset),
                                -ems(positions[i].y_offset),
                                ems(hb_font_get_glyph_h_advance(face.font(), infos[i].codepoint))});
        if (positions[i].x_advance != 0) shape.width += ems(positions[i].x_advance) + tracking;
    }
}

void each_plain_word(const Book& book, const auto& visit) {
    constexpr std::size_t longest = 40; // bytes; a longer run is a phrase in a script that has no spaces
    const auto visit_words = [&](std::string_view text) {
        while (!text.empty()) {
            const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
            if (word.size() <= longest) visit(word);
            text.remove_prefix(std::min(word.size() + 1, text.size()));
        }
    };
    for (const Section& section : book.sections)
        for (const Node& block : section.body)
            for (const Node& node : block.children)
                if (const auto* text = node.as<Text>(); text != nullptr && block.is<Paragraph>())
                    visit_words(text->text);
}

} // namespace

Shaper::Shaper(const Job& job)
    : settings_(job.book.settings), fonts_(std::make_shared<Fonts>(job.book, job.diagnostics)), hyphenator_(job) {
    if (!job.wording.right_to_left()) learn_words(job.book);
    hyphenator_.wait();
}

Shaper::Shaper(const Shaper& first)
    : settings_(first.settings_), fonts_(first.fonts_), hyphenator_(first.hyphenator_), plain_face_(first.plain_face_),
      plain_space_(first.plain_space_), plain_words_(first.plain_words_) {}

const Face* Shaper::find_face(char32_t c, FontStyle style) {
    if (c < ascii_[0].size()) return ascii_[style.kind()][c] = fonts_->face_for(c, style);
    const auto [entry, fresh] = others_[style.kind()].try_emplace(c);
    if (fresh) entry->second = fonts_->face_for(c, style);
    return entry->second;
}

/// Most of a book is plain words. Known beforehand, they keep two threads busy while the patterns load.
void Shaper::learn_words(const Book& book) {
    plain_face_ = face_for(' ', {});
    const auto note = [&](std::string_view word) {
        if (plain_words_->contains(word)) return;
        const Shape& shape = shapes_.emplace_back(Shape{plain_face_, std::string(word)});
        plain_words_->emplace(shape.text, &shape);
    };
    plain_space_ = &shapes_.emplace_back(Shape{plain_face_, " "});
    note("-");
    each_plain_word(book, note);
    std::atomic<std::size_t> next = 0;
    const auto shape_rest = [&] {
        for (std::size_t i = next++; i < shapes_.size(); i = next++) set_glyphs(shapes_[i], {}, settings_);
    };
    auto helper = std::async([&] {
        for (Shape& shape : shapes_) shape.hyphens = hyphenator_.points(shape.text);
        shape_rest();
    });
    shape_rest();
    helper.get();
}

const Shape& Shaper::shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left) {
    const bool slanted = style.italic && !face.is_italic();
    const unsigned use = (style.small_caps ? 1U : 0U) + (right_to_left ? 2U : 0U) + (slanted ? 4U : 0U) +
                         (style.role == FontRole::number ? 8U : 0U);
    if (&face == plain_face_ && use == 0) {
        if (text == " ") return *plain_space_;
        if (const auto found = plain_words_->find(text); found != plain_words_->end()) return *found->second;
    }
    Words& words = other_words_[{&face, use}];
    if (const auto found = words.find(text); found != words.end()) return *found->second;
    Shape& shape = shapes_.emplace_back(Shape{.face = &face,
                                              .text = std::string(text),
                                              .right_to_left = right_to_left,
                                              .slanted = slanted,
                                              .hyphens = hyphenator_.points(text)});
    set_glyphs(shape, style, settings_);
    words.emplace(shape.text, &shape);
    return shape;
}

} // namespace tabook
