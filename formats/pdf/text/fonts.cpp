#include "formats/pdf/text/fonts.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <fontconfig/fontconfig.h>
#include <hb.h>

#include <algorithm>
#include <array>
#include <future>
#include <unordered_map>

namespace tabook {
namespace {

using Pattern = Handle<FcPattern, FcPatternDestroy>;

const FcChar8* fc(const std::string& text) { return reinterpret_cast<const FcChar8*>(text.c_str()); }

std::string string_of(const FcPattern* font, const char* property, int index = 0) {
    FcChar8* value = nullptr;
    return FcPatternGetString(font, property, index, &value) == FcResultMatch ? reinterpret_cast<const char*>(value)
                                                                              : "";
}

int integer_of(const FcPattern* font, const char* property) {
    int value = 0;
    FcPatternGetInteger(font, property, 0, &value);
    return value;
}

/// Whether HarfBuzz can shape with it and a PDF can hold it as text.
bool is_usable(const FcPattern* font) {
    FcBool colour = FcFalse;
    FcBool variable = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &colour);
    FcPatternGetBool(font, FC_VARIABLE, 0, &variable);
    return colour == FcFalse && variable == FcFalse && among(string_of(font, FC_FONTFORMAT), "TrueType CFF");
}

bool is_of_family(const FcPattern* font, const std::string& family) {
    const auto folded = [](std::string_view name) { return ascii_lower(replace_all(name, " ", "")); };
    for (int i = 0; !string_of(font, FC_FAMILY, i).empty(); ++i)
        if (folded(string_of(font, FC_FAMILY, i)) == folded(family)) return true;
    return among(ascii_lower(family), "serif sans-serif monospace");
}

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

struct LoadedFace : Face {
    FcCharSet* characters = nullptr; // the sorted set owns it
    Handle<hb_font_t, hb_font_destroy> font{};
    float em = 1;
    std::array<std::unordered_map<std::string, Shape, TextHash, std::equal_to<>>, 8> words{};

    void load() {
        constexpr unsigned instance_shift = 16; // fontconfig and HarfBuzz both keep a named instance in the upper half
        const Handle<hb_blob_t, hb_blob_destroy> blob(hb_blob_create_from_file(file.c_str()));
        const Handle<hb_face_t, hb_face_destroy> face(
            hb_face_create(blob.get(), static_cast<unsigned>(index) & 0xFFFFU));
        font.reset(hb_font_create(face.get()));
        if (const unsigned instance = static_cast<unsigned>(index) >> instance_shift; instance > 0)
            hb_font_set_var_named_instance(font.get(), instance - 1);
        em = static_cast<float>(hb_face_get_upem(face.get()));
    }
};

} // namespace

struct Fonts::State {
    /// The fonts for one style, the best first.
    struct Choice {
        Handle<FcFontSet, FcFontSetDestroy> sorted{};
        std::vector<LoadedFace*> faces{};
        std::array<const Face*, 128> ascii{}; // as found so far
    };

    const Settings& settings;
    Diagnostics& diagnostics;
    std::array<Choice, 8> choices{};
    std::map<std::pair<std::string, int>, LoadedFace> faces{};
    Handle<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
    // Reading fontconfig's configuration takes as long as loading the hyphenation patterns, so it goes on beside that.
    std::shared_future<FcBool> ready = std::async(FcInit);

    Choice& choice(FontStyle style) {
        Choice& found = choices.at((style.bold ? 1U : 0U) + (style.italic ? 2U : 0U) + (style.code ? 4U : 0U));
        if (!found.sorted) choose(found, style);
        return found;
    }

    void choose(Choice& choice, FontStyle style) {
        ready.get();
        const PageSettings defaults;
        const std::string& family = style.code ? settings.page.code_font : settings.page.font;
        const std::string& usual = style.code ? defaults.code_font : defaults.font;
        const Pattern wanted(FcPatternCreate());
        for (const std::string& name : {family, usual, std::string(style.code ? "monospace" : "serif")})
            FcPatternAddString(wanted.get(), FC_FAMILY, fc(name));
        FcPatternAddInteger(wanted.get(), FC_WEIGHT, style.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
        FcPatternAddInteger(wanted.get(), FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        // The book's language, not the machine's, picks among the fonts for Chinese characters.
        FcPatternAddString(wanted.get(), FC_LANG, fc(settings.lang));
        FcPatternAddString(wanted.get(), FC_NAMELANG, fc("en"));
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcPatternDel(wanted.get(), FC_LANG);
        FcPatternAddString(wanted.get(), FC_LANG, fc(settings.lang));
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        choice.sorted.reset(FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result));

        const FcPattern* best = nullptr;
        for (FcPattern* font : choice.sorted
                                   ? std::span(choice.sorted->fonts, static_cast<std::size_t>(choice.sorted->nfont))
                                   : std::span<FcPattern*>{}) {
            if (!is_usable(font)) continue;
            const auto [entry, fresh] = faces.try_emplace({string_of(font, FC_FILE), integer_of(font, FC_INDEX)});
            LoadedFace& face = entry->second;
            // Written once only: the painter's thread may be reading a face that an earlier style found.
            if (fresh)
                static_cast<Face&>(face) = {entry->first.first, entry->first.second,
                                            integer_of(font, FC_SLANT) != FC_SLANT_ROMAN};
            if (FcPatternGetCharSet(font, FC_CHARSET, 0, &face.characters) != FcResultMatch) continue;
            choice.faces.push_back(&face);
            if (best == nullptr) best = font;
        }
        if (best == nullptr)
            throw Failure("no font is installed, so no PDF can be made\ninstall the package fonts-sil-gentiumplus");
        if (!is_of_family(best, family))
            diagnostics.add(
                Problem::missing_font, settings.place_of(style.code ? "monofont" : "mainfont"),
                cat("the font ", quote(family), " is not installed, so ", string_of(best, FC_FAMILY), " stands in"),
                family != usual
                    ? "`fc-list : family` lists the fonts that are"
                    : cat("install the package ", style.code ? "fonts-dejavu-core" : "fonts-sil-gentiumplus"));
    }
};

Fonts::Fonts(const Settings& settings, Diagnostics& diagnostics) : state_(new State{settings, diagnostics}) {}

Fonts::~Fonts() = default;

bool Fonts::covers(const Face& face, char32_t c) {
    return FcCharSetHasChar(static_cast<const LoadedFace&>(face).characters, c) != 0;
}

const Face* Fonts::face_for(char32_t c, FontStyle style) {
    State::Choice& choice = state_->choice(style);
    if (c < choice.ascii.size() && choice.ascii[c] != nullptr) return choice.ascii[c];
    const auto found = std::ranges::find_if(choice.faces, [&](const Face* face) { return covers(*face, c); });
    const Face* face = found == choice.faces.end() ? nullptr : *found;
    if (c < choice.ascii.size()) choice.ascii[c] = face;
    return face;
}

const Shape& Fonts::shape(std::string_view text, const Face& face, FontStyle style, bool right_to_left) {
    // Every Face is one of ours, and only handed out as constant.
    auto& loaded = const_cast<LoadedFace&>(static_cast<const LoadedFace&>(face));
    const bool slanted = style.italic && !face.italic;
    auto& words = loaded.words.at((style.small_caps ? 1U : 0U) + (right_to_left ? 2U : 0U) + (slanted ? 4U : 0U));
    if (const auto found = words.find(text); found != words.end()) return found->second;
    if (!loaded.font) loaded.load();

    hb_buffer_t* buffer = state_->buffer.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()), 0, -1);
    hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string(state_->settings.lang.c_str(), -1));
    hb_buffer_guess_segment_properties(buffer);
    const hb_feature_t small_caps{HB_TAG('s', 'm', 'c', 'p'), 1, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_shape(loaded.font.get(), buffer, &small_caps, style.small_caps ? 1 : 0);

    Shape shape{&face, std::string(text), {}, 0, right_to_left, slanted};
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
    const auto ems = [&](hb_position_t units) { return static_cast<float>(units) / loaded.em; };
    const float tracking = style.small_caps && !right_to_left ? 0.03F : 0;
    shape.glyphs.reserve(count);
    for (unsigned i = 0; i < count; ++i) {
        shape.glyphs.push_back({infos[i].codepoint, infos[i].cluster, shape.width + ems(positions[i].x_offset),
                                -ems(positions[i].y_offset)});
        if (positions[i].x_advance != 0) shape.width += ems(positions[i].x_advance) + tracking;
    }
    return words.emplace(text, std::move(shape)).first->second;
}

} // namespace tabook
