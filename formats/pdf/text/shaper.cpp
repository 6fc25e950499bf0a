#include "formats/pdf/text/shaper.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "filter/settings/designs.hpp"

#include <hb.h>

namespace tabook {
namespace {

bool is_lining(FontStyle style) { return style.lining || style.role == FontRole::number; }

/// Figures all have one width, as the room for a section's number is reserved before that is known.
std::vector<hb_feature_t> features_of(FontStyle style, const Settings& settings) {
    const std::string& figures = settings.look.figures;
    std::vector<hb_feature_t> all;
    const auto add = [&](const char* name) {
        all.push_back({hb_tag_from_string(name, -1), 1, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    };
    if (style.small_caps) add("smcp");
    if (!figures.empty()) add("tnum");
    if (figures == "lining" || is_lining(style))
        add("lnum");
    else if (!figures.empty())
        add("onum");
    if (has_roman_one(settings)) add("ss17");
    return all;
}

/// Gives a shape its glyphs and its width.
void set_glyphs(Shape& shape, FontStyle style, const Settings& settings) {
    const Handle<hb_buffer_t, hb_buffer_destroy> owned(hb_buffer_create());
    hb_buffer_t* buffer = owned.get();
    const Face& face = *shape.face;
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf8(buffer, shape.text.data(), static_cast<int>(shape.text.size()), 0, -1);
    hb_buffer_set_direction(buffer, shape.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string(settings.lang.c_str(), -1));
    hb_buffer_guess_segment_properties(buffer);
    const std::vector<hb_feature_t> features = features_of(style, settings);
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

} // namespace

const Shape& Shaper::shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left) {
    const bool slanted = style.italic && !face.is_italic();
    const Manner manner{&face, style.small_caps, is_lining(style), slanted, right_to_left};
    Shape& shape = shapes_[manner][std::string(text)];
    if (shape.face == nullptr) {
        shape = {.face = &face,
                 .text = std::string(text),
                 .right_to_left = right_to_left,
                 .slanted = slanted,
                 .hyphens = hyphenator_.points(text)};
        set_glyphs(shape, style, settings_);
    }
    return shape;
}

} // namespace tabook
