// HarfBuzz, for the PDF and for font files.
#pragma once

#include "filter/late/late.hpp"

#include <hb-ot.h>
#include <hb-subset.h>
#include <hb.h>

namespace tabook {

TABOOK_LATE(TABOOK_HARFBUZZ, hb_blob_create);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_blob_create_from_file);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_blob_destroy);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_blob_get_data);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_add_utf8);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_clear_contents);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_create);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_destroy);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_get_glyph_infos);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_get_glyph_positions);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_guess_segment_properties);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_set_direction);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_set_flags);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_buffer_set_language);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_create);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_destroy);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_get_glyph_count);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_get_upem);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_reference_blob);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_face_reference_table);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_create);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_destroy);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_face);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_glyph_extents);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_glyph_h_advance);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_h_extents);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_nominal_glyph);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_get_var_coords_design);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_font_set_var_named_instance);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_language_from_string);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_ot_name_get_utf8);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_ot_var_get_axis_infos);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_set_add);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_set_add_range);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_shape);
TABOOK_LATE(TABOOK_HARFBUZZ, hb_tag_from_string);

TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_create_or_fail);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_destroy);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_glyph_set);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_pin_axis_location);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_set);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_input_set_flags);
TABOOK_LATE(TABOOK_HARFBUZZ_SUBSET, hb_subset_or_fail);

} // namespace tabook
