#include "formats/pdf/text/fonts.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr float regular_weight = 400;
constexpr float medium_weight = 500;
constexpr float bold_weight = 700;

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

const FcCharSet* characters_of(const FcPattern* font) {
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    return characters;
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

const char* setting_of(FontRole role) {
    return std::array{"mainfont", "monofont", "headingfont", "numberfont"}.at(static_cast<std::size_t>(role));
}

const std::string& family_of(const Settings& settings, FontRole role) {
    if (role == FontRole::code) return settings.page.code_font;
    if (role == FontRole::number && !settings.look.number_font.empty()) return settings.look.number_font;
    return role == FontRole::text || settings.look.heading_font.empty() ? settings.page.font
                                                                        : settings.look.heading_font;
}

std::string hint_to_install(const std::string& family) {
    const Pairs packages{{PageSettings().font, "fonts-sil-gentiumplus"},
                         {PageSettings().code_font, "fonts-dejavu-core"},
                         {"Vollkorn", "fonts-vollkorn"},
                         {"Lato", "fonts-lato"},
                         {"Lato Black", "fonts-lato"}};
    const std::string* package = find_value(packages, family);
    return package != nullptr ? "install the package " + *package
                              : "`fc-list : family` lists the fonts that are; or name a .ttf or .otf file";
}

/// From its seventh version on, the default font has a shorter name.
std::string later_name(const std::string& family) { return family == PageSettings().font ? "Gentium Book" : family; }

} // namespace

struct Fonts::State {
    /// A font that may be wanted. Its file is opened only when it is.
    struct Candidate {
        const FcPattern* installed = nullptr; // the sorted set owns it
        const Face* face = nullptr;
        const FcCharSet* characters = installed != nullptr ? characters_of(installed) : nullptr;
    };
    /// The fonts for one style, the best first.
    struct Choice {
        Handle<FcFontSet, FcFontSetDestroy> sorted{};
        std::vector<Candidate> candidates{};
    };

    const Book& book;
    Diagnostics& diagnostics;
    std::map<std::tuple<FontRole, bool, bool>, Choice> choices{};
    std::map<std::pair<std::string, int>, Face> faces{};       // installed, by file and index
    std::map<std::pair<std::size_t, float>, Face> own_faces{}; // by asset, and a variable font's weight

    Choice& choice(FontStyle style) {
        if (&family_of(book.settings, style.role) == &book.settings.page.font) style.role = FontRole::text;
        Choice& found = choices[{style.role, style.bold, style.italic}];
        if (!found.sorted) choose(found, style);
        return found;
    }

    /// Null if it lacks the character, or cannot be read.
    const Face* face_with(char32_t c, Candidate& candidate) {
        if (const FcPattern* font = candidate.installed) {
            if (FcCharSetHasChar(candidate.characters, c) == 0) return nullptr;
            if (candidate.face != nullptr) return candidate.face;
            const std::pair file(string_of(font, FC_FILE), integer_of(font, FC_INDEX));
            if (!faces.contains(file))
                faces.emplace(file,
                              Face::installed(file.first, file.second, integer_of(font, FC_SLANT) != FC_SLANT_ROMAN));
            const Face& face = faces.at(file);
            return candidate.face = face.is_readable() ? &face : nullptr;
        }
        return candidate.face->covers(c) ? candidate.face : nullptr;
    }

    void sort_installed(Choice& choice, FontStyle style, const std::string& family) {
        const std::string& lang = book.settings.lang;
        const bool code = style.role == FontRole::code;
        const std::string usual = code ? PageSettings().code_font : PageSettings().font;
        const Pattern wanted(FcPatternCreate());
        for (const std::string& name :
             {family, later_name(family), usual, later_name(usual), std::string(code ? "monospace" : "serif")})
            FcPatternAddString(wanted.get(), FC_FAMILY, fc(name));
        FcPatternAddInteger(wanted.get(), FC_WEIGHT, style.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
        FcPatternAddInteger(wanted.get(), FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        // The book's language, not the machine's, picks among the fonts for Chinese characters.
        FcPatternAddString(wanted.get(), FC_LANG, fc(lang));
        FcPatternAddString(wanted.get(), FC_NAMELANG, fc("en"));
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcPatternDel(wanted.get(), FC_LANG);
        FcPatternAddString(wanted.get(), FC_LANG, fc(lang));
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        choice.sorted.reset(FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result));
        for (int i = 0; choice.sorted && i < choice.sorted->nfont; ++i)
            if (const FcPattern* font = choice.sorted->fonts[i]; is_usable(font)) choice.candidates.push_back({font});
    }

    /// Returns whether it is as bold as the style.
    bool add_own(Choice& choice, FontStyle style, const FontFiles& files) {
        const std::size_t wanted = (style.bold ? 1U : 0U) + (style.italic ? 2U : 0U);
        for (const std::size_t each : {wanted, wanted & 1U, wanted & 2U, std::size_t{0}}) {
            if (!files.at(each)) continue;
            const OpenFont font = open_font(book.assets[*files.at(each)].bytes);
            const std::optional<Weights> weights = weights_of(font.get());
            const float weight =
                weights ? std::clamp(style.bold ? bold_weight : regular_weight, weights->least, weights->most) : 0;
            const auto [entry, fresh] = own_faces.try_emplace({*files.at(each), weight}, font, each >= 2);
            if (fresh && weights) entry->second.set_weight(weight);
            choice.candidates.push_back({nullptr, &entry->second});
            return weights ? weight > medium_weight : (each & 1U) == (wanted & 1U);
        }
        return false;
    }

    void choose(Choice& choice, FontStyle style) {
        const std::string& family = family_of(book.settings, style.role);
        const Place place = book.settings.place_of(setting_of(style.role));
        const auto own = book.design_assets.fonts.find(family);
        bool bold_enough = own != book.design_assets.fonts.end() && add_own(choice, style, own->second);
        sort_installed(choice, style, family);
        const auto is_asked_for = [&](const FcPattern* font) {
            return font == nullptr || is_of_family(font, family) || is_of_family(font, later_name(family));
        };
        const auto best = std::ranges::find_if(choice.candidates, [&](Candidate& each) {
            const Face* face = face_with(' ', each);
            return face != nullptr && (face->may_be_embedded() || is_asked_for(each.installed));
        });
        if (best == choice.candidates.end())
            throw Failure("no font is installed, so no PDF can be made\ninstall the package fonts-sil-gentiumplus");
        const FcPattern* installed = best->installed;
        if (!is_asked_for(installed)) {
            diagnostics.add(Problem::missing_font, place,
                            cat("the font ", quote(family), " is not installed, so ", string_of(installed, FC_FAMILY),
                                " stands in"),
                            hint_to_install(family));
            return;
        }
        if (!best->face->may_be_embedded())
            diagnostics.add(Problem::bad_font, place,
                            cat("the font ", quote(family), " may not be embedded, as its maker has marked it"),
                            "choose a font whose licence allows embedding");
        if (installed != nullptr) bold_enough = integer_of(installed, FC_WEIGHT) > FC_WEIGHT_MEDIUM;
        if (style.bold && !bold_enough && style.role == FontRole::text)
            diagnostics.add(Problem::missing_font, place,
                            cat("the font ", quote(family), " has no bold, so numbers and bold words do not stand out"),
                            installed != nullptr ? "install its bold, or choose another font"
                                                 : "put its bold beside it, with -Bold at the end of the file's name");
    }
};

Fonts::Fonts(const Book& book, Diagnostics& diagnostics) : state_(new State{book, diagnostics}) {}

Fonts::~Fonts() = default;

const Face* Fonts::face_for(char32_t c, FontStyle style) {
    for (State::Candidate& candidate : state_->choice(style).candidates)
        if (const Face* face = state_->face_with(c, candidate); face != nullptr && face->may_be_embedded()) return face;
    return nullptr;
}

} // namespace tabook
