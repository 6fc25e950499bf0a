#include "formats/pdf/text/face.hpp"

#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/source.hpp"
#include "filter/base/text.hpp"
#include "formats/pdf/text/cff.hpp"

#include <hb-ot.h>
#include <hb-subset.h>
#include <hb.h>

namespace tabook {
namespace {

using Blob = Handle<hb_blob_t, hb_blob_destroy>;
using FaceHandle = Handle<hb_face_t, hb_face_destroy>;

std::string postscript_name(hb_face_t* face) {
    std::string name = font_name(face, HB_OT_NAME_ID_POSTSCRIPT_NAME);
    std::erase_if(name, [](char c) { return !is_alnum(c) && c != '-'; });
    return name.empty() ? "Font" : name;
}

/// A variable font is embedded as the instance that is in use.
void pin_axes(hb_subset_input_t* input, hb_font_t* font) {
    hb_face_t* face = hb_font_get_face(font);
    unsigned given = 0;
    const float* values = hb_font_get_var_coords_design(font, &given);
    std::vector<hb_ot_var_axis_info_t> axes(given);
    hb_ot_var_get_axis_infos(face, 0, &given, axes.data());
    for (unsigned i = 0; i < given; ++i) hb_subset_input_pin_axis_location(input, face, axes[i].tag, values[i]);
}

} // namespace

Face::Face(const OpenFont& opened, bool italic)
    : italic_(italic), licence_(licence_of(opened.get())), font_(hb_font_create(opened.get()), hb_font_destroy),
      codes_(cff_codes(font_table(opened.get(), "CFF "), hb_face_get_glyph_count(opened.get()))) {}

Face Face::installed(const std::string& file, int index, bool italic) {
    const Blob blob(hb_blob_create_from_file(file.c_str()));
    Face face({hb_face_create(blob.get(), static_cast<unsigned>(index) & 0xFFFFU), hb_face_destroy}, italic);
    if (const unsigned instance = static_cast<unsigned>(index) >> 16U; instance > 0)
        hb_font_set_var_named_instance(face.font(), instance - 1);
    return face;
}

bool Face::is_readable() const { return has_outlines(hb_font_get_face(font())); }

void Face::set_weight(float weight) {
    const hb_variation_t variation{HB_OT_TAG_VAR_AXIS_WEIGHT, weight};
    hb_font_set_variations(font(), &variation, 1);
}

bool Face::covers(char32_t c) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font(), c, &glyph) != 0;
}

double Face::cap_height() const {
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents{};
    if (hb_font_get_nominal_glyph(font(), 'H', &glyph) == 0 ||
        hb_font_get_glyph_extents(font(), glyph, &extents) == 0 || extents.y_bearing <= 0)
        return 0.7;
    return static_cast<double>(extents.y_bearing) / hb_face_get_upem(hb_font_get_face(font()));
}

EmbeddedFont Face::embed(std::span<const unsigned> glyphs) const {
    hb_face_t* face = hb_font_get_face(font());
    const Handle<hb_subset_input_t, hb_subset_input_destroy> input(hb_subset_input_create_or_fail());
    for (const unsigned glyph : glyphs) hb_set_add(hb_subset_input_glyph_set(input.get()), glyph);
    for (const char* table : {"GSUB", "GPOS", "GDEF", "MATH", "BASE", "STAT"})
        hb_set_add(hb_subset_input_set(input.get(), HB_SUBSET_SETS_DROP_TABLE_TAG), hb_tag_from_string(table, -1));
    hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_RETAIN_GIDS | HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    pin_axes(input.get(), font());
    // A font's maker may ask that it be embedded only whole.
    if ((number_at(font_table(face, "OS/2"), 8, 2) & 0x100U) != 0)
        hb_set_add_range(hb_subset_input_glyph_set(input.get()), 0, hb_face_get_glyph_count(face) - 1);
    const FaceHandle subset(hb_subset_or_fail(face, input.get()));
    if (!subset)
        throw Failure(
            cat("the font ", postscript_name(face), " is damaged, and cannot go into the PDF\nchoose another"));

    const Blob whole(hb_face_reference_blob(subset.get()));
    const std::string_view cff = font_table(subset.get(), "CFF ");
    hb_font_extents_t extents{};
    hb_font_get_h_extents(font(), &extents);
    const double em = hb_face_get_upem(face);
    return {postscript_name(face), std::string(cff.empty() ? bytes_in_blob(whole.get()) : cff), !cff.empty(),
            extents.ascender / em, extents.descender / em};
}

} // namespace tabook
