// The files of fonts.
#pragma once

#include "filter/model/asset.hpp"

#include <array>
#include <memory>
#include <vector>

struct hb_blob_t;
struct hb_face_t;

namespace tabook {

/// A font as HarfBuzz reads it.
using OpenFont = std::shared_ptr<hb_face_t>;

/// They last as long as the blob does.
std::string_view bytes_in_blob(hb_blob_t* blob);

/// One of the fonts in a file's bytes, which must outlast it.
OpenFont open_font(std::string_view bytes, unsigned index = 0);
/// Empty if it has none. It lasts as long as the font does.
std::string_view font_table(hb_face_t* font, const char* name);
/// Whether it has glyphs of a kind that a PDF can hold.
bool has_outlines(hb_face_t* font);
/// By its number in the table of names.
std::string font_name(hb_face_t* font, unsigned number);

/// What its maker has marked it for.
enum class Licence { free, print_only, restricted };
Licence licence_of(hb_face_t* font);

/// From the lightest to the boldest, where 400 is regular and 700 bold.
struct Weights {
    float least;
    float most;
};
/// Nothing unless it is a variable font whose weight varies.
std::optional<Weights> weights_of(hb_face_t* font);

/// The fonts of a collection's first family, each as a file of its own, by `bold + 2 * italic`. Only the first is sure
/// to be there.
std::array<std::string, 4> split_collection(std::string_view bytes);

/// Whether a setting's value names a file rather than an installed family.
bool names_font_file(std::string_view value);
/// Why it cannot go into an edition, completing the sentence "FILE ..."; empty if it can.
std::string font_fault(std::string_view bytes);
/// The file beside a regular font that has its bold (1), italic (2) or bold italic (3), by its name; or an empty path.
fs::path font_sibling(const fs::path& regular, std::size_t style);

} // namespace tabook
