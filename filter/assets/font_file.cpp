#include "filter/assets/font_file.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <hb-ot.h>
#include <hb.h>

#include <array>
#include <set>

namespace tabook {
namespace {

using Blob = Handle<hb_blob_t, hb_blob_destroy>;

/// "Font-Regular.ttf" is "fontregular".
std::string folded_stem(const fs::path& file) {
    std::string stem = ascii_lower(file.stem().string());
    std::erase_if(stem, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return stem;
}

} // namespace

OpenFont open_font(std::string_view bytes, unsigned index) {
    const Blob blob(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    return {hb_face_create(blob.get(), index), hb_face_destroy};
}

std::string_view font_table(hb_face_t* font, const char* name) {
    const Blob table(hb_face_reference_table(font, hb_tag_from_string(name, -1)));
    unsigned size = 0;
    const char* data = hb_blob_get_data(table.get(), &size);
    return {data, size};
}

bool has_outlines(hb_face_t* font) {
    return hb_face_get_glyph_count(font) > 0 && !(font_table(font, "glyf").empty() && font_table(font, "CFF ").empty());
}

bool names_font_file(std::string_view value) {
    return among(ascii_lower(fs::path(value).extension().string()), ".ttf .otf .ttc .woff .woff2");
}

std::string font_fault(std::string_view bytes) {
    if (bytes.starts_with("wOF")) return "is packed for the web, and a PDF cannot hold it";
    const OpenFont font = open_font(bytes);
    if (!has_outlines(font.get()) || font_table(font.get(), "cmap").empty() || font_table(font.get(), "hmtx").empty())
        return "is no TrueType or OpenType font that tabook can read";
    // The two bytes of OS/2's fsType.
    constexpr unsigned licence_bits = 0x0E;
    constexpr unsigned restricted = 0x02;
    constexpr unsigned bitmaps_only = 0x02;
    const std::string_view os2 = font_table(font.get(), "OS/2");
    if (os2.size() > 9 && ((bytes_in(os2)[9] & licence_bits) == restricted || (bytes_in(os2)[8] & bitmaps_only) != 0))
        return "may not be embedded, as its maker has marked it";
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
