// A book's settings. One table drives the front matter, the flags, the help and the reference page.
#pragma once

#include "filter/base/attributes.hpp"
#include "filter/base/diagnostic.hpp"

#include <array>
#include <map>
#include <span>
#include <stdexcept>

namespace tabook {

/// Lengths are in points.
struct PageSettings {
    double width = 148 * 72 / 25.4;
    double height = 210 * 72 / 25.4;
    std::optional<double> margin{};
    std::optional<double> top{};
    std::optional<double> bottom{};
    std::optional<double> inside{};
    std::optional<double> outside{};
    std::string font = "Gentium Book Plus";
    std::string code_font = "DejaVu Sans Mono";
    double font_size = 10.5;
    double line_stretch = 1;
    int columns = 1;
    bool section_pages = false;
    int page_breaks = 0; // how much a section wishes to begin a page, from 0 to 3
};

/// What a design sets, and the author may change. An empty font is the main one.
struct LookSettings {
    std::string design = "classic";
    std::string heading_font{};
    std::string number_font{};
    double number_size = 0; // 0: a quarter larger than the text
    std::string number_style = "plain";
    std::string figures{}; // empty: as the font has them
    bool drop_caps = false;
    std::string ornament{};
    std::string running_head = "{title}";
    bool half_title = false;
    bool contents = false;
    bool page_links = false;
    std::string fillers{};
};

using Colour = std::array<unsigned char, 3>; // red, green, blue
constexpr Colour white{255, 255, 255};

/// What only the printer's files need.
struct PressSettings {
    std::string printer{};
    std::optional<bool> colour{};
    bool standard_colour = false; // else premium
    bool cream = false;
    std::optional<double> spine{};
    std::string back_cover{};
    std::optional<Colour> cover_colour{};
    bool booklet = false;
};

/// A YAML value with its places, for the one setting that has a structure of its own.
struct YamlEntry {
    enum class Shape { text, list, map };
    Shape shape = Shape::text;
    std::string key{};
    Place key_place{};
    std::string text{};
    Place place{};
    std::vector<YamlEntry> entries{};
};

struct Dice {
    int count = 1;
    int sides = 6;
};

struct Settings {
    std::string title{};
    std::string subtitle{};
    std::vector<std::string> authors{};
    std::string illustrator{};
    std::string translator{};
    std::string lang = "en";
    std::string date{};
    std::string description{};
    std::string publisher{};
    std::string rights{};
    std::string identifier{};
    std::string print_isbn{};
    std::string epub_isbn{};
    std::string cover{};
    // As they were written, with paragraphs and emphasis.
    std::string rights_markdown{};
    std::string description_markdown{};

    std::optional<YamlEntry> sheet{};
    std::vector<Dice> dice{};
    std::optional<Dice> foot_dice{};
    std::vector<std::string> follows{};
    std::vector<std::string> carry{};

    std::string start{};
    int heading_level = 0; // 0: found from the headings
    int stride = 0;        // 0: by the number of sections
    std::string shuffle = "stride";
    int seed = 1;
    int wrap_at = 0;
    std::string lock{};
    std::string translation_of{};
    std::vector<std::string> translations{};

    bool titles = true;
    std::string link_format{};
    std::string alphabet{};
    Pairs phrases{};     // the author's own wording
    bool numbers = true; // else sections show their names
    bool strong_links = true;
    std::string before_number{};
    std::string after_number{};

    std::string prefix = "ta_";
    std::string entry_page = "index.html";
    std::string secret{};
    bool seal = false;
    int seal_rounds = 600'000;
    std::string url{};
    std::vector<std::string> css{};
    std::string theme{};
    bool proof = false;
    std::string epub_profile = "standard";
    PageSettings page{};
    LookSettings look{};
    PressSettings printing{};
    std::string draft{};
    std::vector<std::string> demo_until{};
    bool press = false;
    double bleed = 0;
    bool own_pages = true; // false in the filter, where Pandoc makes the pages

    /// Where each setting that was given stands. A flag's place is nowhere.
    std::map<std::string, Place, std::less<>> given{};
    /// Where the keys stand of each map that the book gives.
    std::map<std::string, std::vector<Place>, std::less<>> key_places{};
    /// The front matter's keys that are safe to hand on to Pandoc, each with its value as YAML.
    std::map<std::string, std::string> for_pandoc{};

    [[nodiscard]] Place place_of(std::string_view name) const;
    /// Of the first if that is given, and else of the other.
    [[nodiscard]] Place place_of(std::string_view name, std::string_view other) const;
    /// A map has the book's keys first, and then those of flags.
    [[nodiscard]] Place place_of_key(std::string_view name, std::size_t index) const;
    [[nodiscard]] bool given_as_flag(std::string_view name) const;
};

/// Says what a value must be instead: "a whole number from 1 to 6".
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A bad value that is never taken for a key that an older book has for its own ends.
struct MistypedValue : BadValue {
    using BadValue::BadValue;
};

struct Setting {
    enum class Shape { one, list, map };

    std::string_view name;
    std::string_view value; // a placeholder, choices between bars, or nothing for a switch
    std::string_view help;
    void (*apply)(Settings&, std::string_view); // a list's items and a map's `key=value` come one by one
    Shape shape = Shape::one;
    bool pandoc = false; // Pandoc reads it too
};

struct SettingGroup {
    std::string_view title;
    std::vector<Setting> settings;
    bool in_filter = false;
    /// Its names were once free, and a book may have them for its own ends: a bad value is only a warning.
    bool lenient = false;
};

const std::vector<SettingGroup>& setting_groups();
/// By its name or an alias; null if there is none.
const Setting* find_setting(std::string_view name);
std::vector<std::string> setting_names();
bool is_lenient(std::string_view name);
/// Whether a setting means something in the Pandoc filter.
bool concerns_filter(std::string_view name);
/// Whether a key holds what is never published, also if it is mistyped.
bool is_private_key(std::string_view key);

/// A key and its values, from front matter or the command line.
struct Assignment {
    std::string key{};
    std::vector<std::string> values{};
    Setting::Shape shape = Setting::Shape::one;
    Place place{};
    Place value_place{};
    std::string yaml{};
    std::optional<YamlEntry> entry{}; // of `sheet`
    std::vector<Place> key_places{};  // of a map
};

/// What becomes of a key that is no setting, is like none, and is not one of Pandoc's.
enum class ForeignKeys { note, pass };

/// Flags win over the book, and a book's first word on a setting over its later ones.
/// A bad value in the book is a diagnostic; in a flag it is a Failure.
Settings make_settings(const std::vector<Assignment>& book, const std::vector<Assignment>& flags,
                       Diagnostics& diagnostics, ForeignKeys foreign = ForeignKeys::note);

} // namespace tabook
