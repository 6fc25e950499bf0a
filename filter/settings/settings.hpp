// A book's settings. One table drives the front matter, the flags, the help and the reference page.
#pragma once

#include "filter/base/attributes.hpp"
#include "filter/base/diagnostic.hpp"

#include <cstdint>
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
    std::string lang = "en";
    std::string date{};
    std::string description{};
    std::string publisher{};
    std::string rights{};
    std::string identifier{};
    std::string cover{};

    std::optional<YamlEntry> sheet{};
    std::vector<Dice> dice{};

    std::string start{};
    int heading_level = 0; // 0: found from the headings
    int stride = 0;        // 0: by the number of sections
    std::string shuffle = "stride";
    int seed = 1;
    int wrap_at = 0;
    std::string lock{};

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
    bool press = false;
    double bleed = 0;
    bool own_pages = true; // false in the filter, where Pandoc makes the pages

    /// Where each setting that was given stands. A flag's place is nowhere.
    std::map<std::string, Place, std::less<>> given{};
    /// The front matter's keys that are safe to hand on to Pandoc, each with its value as YAML.
    std::map<std::string, std::string> for_pandoc{};

    [[nodiscard]] Place place_of(std::string_view name) const;
    [[nodiscard]] bool given_as_flag(std::string_view name) const;
};

/// Says what a value must be instead: "a whole number from 1 to 6".
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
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
};

const std::vector<SettingGroup>& setting_groups();
/// By its name or an alias; null if there is none.
const Setting* find_setting(std::string_view name);
std::vector<std::string> setting_names();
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
};

/// What becomes of a key that is no setting, is like none, and is not one of Pandoc's.
enum class ForeignKeys { note, pass };

/// Flags win over the book, and a book's first word on a setting over its later ones.
/// A bad value in the book is a diagnostic; in a flag it is a Failure.
Settings make_settings(const std::vector<Assignment>& book, const std::vector<Assignment>& flags,
                       Diagnostics& diagnostics, ForeignKeys foreign = ForeignKeys::note);

} // namespace tabook
