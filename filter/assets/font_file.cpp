#include "filter/assets/font_file.hpp"

#include "filter/base/big_endian.hpp"
#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <hb-ot.h>
#include <hb.h>

#include <array>
#include <set>

namespace tabook {
namespace {

using Blob = Handle<hb_blob_t, hb_blob_destroy>;

/// A font of a collection as a file of its own.
std::string file_of(hb_face_t* font) {
    unsigned count = hb_face_get_table_tags(font, 0, nullptr, nullptr);
    std::vector<hb_tag_t> tags(count);
    hb_face_get_table_tags(font, 0, &count, tags.data());
    const OpenFont made(hb_face_builder_create(), hb_face_destroy);
    for (const hb_tag_t tag : tags)
        hb_face_builder_add_table(made.get(), tag, Blob(hb_face_reference_table(font, tag)).get());
    return std::string(bytes_in_blob(Blob(hb_face_reference_blob(made.get())).get()));
}

/// "Font-Regular.ttf" is "fontregular". A variable font's name ends in its axes, which go: "Font-Italic[wght].ttf".
std::string folded_stem(const fs::path& file) {
    std::string stem = ascii_lower(file.stem().string());
    stem.resize(std::min({stem.find('['), stem.find("variablefont"), stem.find(".var"), stem.size()}));
    std::erase_if(stem, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return stem;
}

} // namespace

std::string_view bytes_in_blob(hb_blob_t* blob) {
    unsigned size = 0;
    const char* data = hb_blob_get_data(blob, &size);
    return {data, size};
}

OpenFont open_font(std::string_view bytes, unsigned index) {
    const Blob blob(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    return {hb_face_create(blob.get(), index), hb_face_destroy};
}

std::string_view font_table(hb_face_t* font, const char* name) {
    return bytes_in_blob(Blob(hb_face_reference_table(font, hb_tag_from_string(name, -1))).get());
}

bool has_outlines(hb_face_t* font) {
    return hb_face_get_glyph_count(font) > 0 && !(font_table(font, "glyf").empty() && font_table(font, "CFF ").empty());
}

std::string font_name(hb_face_t* font, unsigned number) {
    std::array<char, 64> text{};
    unsigned size = text.size();
    hb_ot_name_get_utf8(font, number, HB_LANGUAGE_INVALID, &size, text.data());
    return {text.data(), size};
}

Licence licence_of(hb_face_t* font) {
    // The bits of fsType. Of the first three, the most generous that is set counts.
    constexpr std::size_t restricted = 0x2;
    constexpr std::size_t preview_and_print = 0x4;
    constexpr std::size_t editable = 0x8;
    constexpr std::size_t bitmaps_only = 0x200;
    const std::size_t type = number_at(font_table(font, "OS/2"), 8, 2);
    if ((type & bitmaps_only) != 0) return Licence::restricted;
    if ((type & editable) != 0) return Licence::free;
    if ((type & preview_and_print) != 0) return Licence::print_only;
    return (type & restricted) != 0 ? Licence::restricted : Licence::free;
}

std::optional<Weights> weights_of(hb_face_t* font) {
    constexpr float lightest = 100; // the first variable fonts count their weights in another way
    hb_ot_var_axis_info_t axis{};
    if (hb_ot_var_find_axis_info(font, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) == 0 || axis.max_value < lightest)
        return std::nullopt;
    return Weights{axis.min_value, axis.max_value};
}

std::array<std::string, 4> split_collection(std::string_view bytes) {
    constexpr std::size_t most_fonts = 256;
    const OpenFont first = open_font(bytes);
    std::array<std::string, 4> files;
    for (unsigned index = 0; index < std::min(number_at(bytes, 8, 4), most_fonts); ++index) {
        const OpenFont font = open_font(bytes, index);
        std::string& file = files.at(number_at(font_table(font.get(), "head"), 44, 2) % 4); // by its macStyle
        if (file.empty() &&
            font_name(font.get(), HB_OT_NAME_ID_FONT_FAMILY) == font_name(first.get(), HB_OT_NAME_ID_FONT_FAMILY))
            file = file_of(font.get());
    }
    if (files[0].empty()) return {file_of(first.get())};
    return files;
}

bool names_font_file(std::string_view value) {
    return among(ascii_lower(fs::path(value).extension().string()), ".ttf .otf .ttc .otc .woff .woff2");
}

std::string font_fault(std::string_view bytes) {
    if (bytes.starts_with("wOF")) return "is packed for the web, and a PDF cannot hold it";
    const OpenFont font = open_font(bytes);
    if (!font_table(font.get(), "CFF2").empty())
        return "is a variable font with PostScript outlines, and a PDF cannot hold it";
    if (!has_outlines(font.get()) || font_table(font.get(), "cmap").empty() || font_table(font.get(), "hmtx").empty())
        return "is no TrueType or OpenType font that tabook can read";
    if (licence_of(font.get()) == Licence::restricted) return "may not be embedded, as its maker has marked it";
    return {};
}

fs::path font_sibling(const fs::path& regular, std::size_t style) {
    constexpr std::array endings{"regular roman book r", "bold b bd rb", "italic oblique i it ri",
                                 "bolditalic boldoblique bi boldit z rbi"};
    std::set<std::string> families{folded_stem(regular)};
    for (const std::string_view ending : split_words(endings[0]))
        if (const std::string stem = folded_stem(regular); stem.ends_with(ending))
            families.insert(stem.substr(0, stem.size() - ending.size()));
    std::set<fs::path> found;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(regular.parent_path(), unreadable))
        for (const std::string& family : families)
            if (const std::string stem = folded_stem(entry.path());
                entry.path().extension() == regular.extension() && entry.path() != regular &&
                stem.starts_with(family) && among(stem.substr(family.size()), endings.at(style)))
                found.insert(entry.path());
    return found.empty() ? fs::path() : *found.begin();
}

} // namespace tabook
