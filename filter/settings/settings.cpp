#include "filter/settings/settings.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/settings/designs.hpp"

#include <array>
#include <set>

namespace tabook {
namespace {

/// The variables of Pandoc's own templates, which the Markdown edition hands on.
constexpr std::string_view pandoc_keys =
    "abstract abstract-title authors babel-lang backgroundcolor belongs-to-collection biblio-style biblio-title "
    "bibliography block-headings category citecolor CJKmainfont classoption colorlinks contributor coverage creator "
    "csl "
    "dir document-css documentclass filecolor fontcolor fontenc fontfamily fontfamilyoptions group-position "
    "header-includes hyperrefoptions ibooks include-after include-before indent institute keywords language "
    "link-citations linkcolor links-as-notes lof lot mainfontoptions margin-left margin-right mathfont maxwidth "
    "microtypeoptions monofontoptions nocite numbersections page-progression-direction pagestyle pagetitle references "
    "relation sansfont sansfontoptions secnumdepth source stylesheet subject tags thanks title-prefix titlepage toc "
    "toc-depth toc-title toccolor type urlcolor version";

/// What authors call a setting when they guess.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> synonyms{
    {{"copyright licence license", "rights"},
     {"trim trim-size paper-size size page-size format", "papersize"},
     {"font typeface bodyfont", "mainfont"},
     {"uuid ifid", "identifier"},
     {"blurb summary synopsis", "description"},
     {"writer by editor", "author"},
     {"edition series tagline", "subtitle"},
     {"year published", "date"},
     {"style styles", "css"}}};

std::string nearest_setting(std::string_view key) {
    for (const auto& [guesses, name] : synonyms)
        if (among(ascii_lower(key), guesses)) return std::string(name);
    return Suggester(setting_names()).nearest(key, Suggester::Reach::any).value_or("title");
}

void apply(const Setting& setting, const Assignment& given, Settings& settings) {
    if (given.shape != Setting::Shape::one && given.shape != setting.shape)
        throw BadValue("plain text, not a list; put it in quotes if it begins with [ or {");
    for (const std::string& value : given.values) {
        const std::string text = nfc(printable(value));
        setting.apply(settings, setting.name.ends_with("-link") ? text : trim(text)); // "turn to " needs its space
    }
}

void report_unknown(const Assignment& given, ForeignKeys foreign, Diagnostics& diagnostics) {
    if (among(given.key, pandoc_keys)) return;
    if (const auto meant = Suggester(setting_names()).nearest(given.key))
        diagnostics
            .add(Problem::unknown_setting, given.place, cat("there is no setting ", quote(given.key)),
                 cat("did you mean ", *meant, "?"))
            .fix = respelling(given.place, given.key, meant);
    else if (foreign == ForeignKeys::note)
        diagnostics.add(Problem::ignored, given.place,
                        cat("there is no setting ", quote(given.key), ", so it has no effect"),
                        cat("the nearest is ", nearest_setting(given.key), "; `tabook help settings` lists them all"));
}

std::string complaint(const Assignment& given, const BadValue& wanted) {
    const bool single = given.values.size() == 1 && given.shape == Setting::Shape::one;
    return cat(given.key, " must be ", wanted.what(), single ? ", not " + quote(given.values[0]) : "");
}

std::string hint_for(const Setting& setting, const Assignment& given) {
    const bool from_pandoc = given.place.known() && given.yaml.empty();
    if (from_pandoc && !setting.value.empty() && given.values.size() == 1 && among(given.values[0], "true false"))
        return cat("Pandoc reads a bare yes, no, on or off as true or false; quote it, as in ", setting.name,
                   ": \"no\"");
    std::string meaning = cat(setting.name, " sets ", setting.help);
    if (given.values.empty() || !contains(setting.value, "|")) return meaning;
    return suggest_among(replace_all(setting.value, "|", " ")).hint(given.values[0], meaning);
}

} // namespace

bool is_private_key(std::string_view key) { return suggest_among("secret start").nearest(key).has_value(); }

Place Settings::place_of(std::string_view name) const {
    const auto found = given.find(name);
    return found == given.end() ? Place{} : found->second;
}

Place Settings::place_of(std::string_view name, std::string_view other) const {
    return place_of(given.contains(name) ? name : other);
}

Place Settings::place_of_key(std::string_view name, std::size_t index) const {
    const auto found = key_places.find(name);
    return found != key_places.end() && index < found->second.size() ? found->second[index] : place_of(name);
}

bool Settings::given_as_flag(std::string_view name) const { return given.contains(name) && !place_of(name).known(); }

Settings make_settings(const std::vector<Assignment>& book, const std::vector<Assignment>& flags,
                       Diagnostics& diagnostics, ForeignKeys foreign) {
    std::set<std::string_view> flagged;
    for (const Assignment& flag : flags)
        if (const Setting* setting = find_setting(flag.key)) flagged.insert(setting->name);
    if (flagged.contains("stride")) flagged.insert("gamebook-gap"); // which could also ask for a random shuffle

    Settings settings;
    std::set<std::string_view> unknown;
    std::map<std::string_view, std::vector<std::string>> values; // that count
    for (const Assignment& given : book) {
        const Setting* setting = find_setting(given.key);
        if (setting == nullptr) {
            // The files of a note-taking tool all have the same keys.
            if (unknown.insert(given.key).second) report_unknown(given, foreign, diagnostics);
            if (!is_private_key(given.key)) settings.for_pandoc.emplace(given.key, without_comments(given.yaml));
            continue;
        }
        if (given.entry && !settings.sheet) {
            settings.sheet = given.entry;
            settings.given.emplace(setting->name, given.place);
            continue;
        }
        if (given.values.empty() || (flagged.contains(setting->name) && setting->shape != Setting::Shape::map))
            continue;
        if (const auto [first, fresh] = settings.given.emplace(setting->name, given.value_place); !fresh) {
            if (!given.place.known()) continue;
            if (first->second.file != given.place.file) {
                if (given.values != values[setting->name])
                    diagnostics
                        .add(Problem::ignored, given.place,
                             cat("an earlier file sets ", setting->name, ", so this line has no effect"),
                             "keep the book's settings in one file")
                        .point_to(first->second, "it is first set here");
                continue;
            }
            diagnostics
                .add(Problem::bad_setting, given.place, cat(setting->name, " is set twice"),
                     "keep one of the two lines")
                .point_to(first->second, "it is first set here");
            continue;
        }
        values[setting->name] = given.values;
        settings.key_places.emplace(setting->name, given.key_places);
        try {
            apply(*setting, given, settings);
            if (setting->pandoc || among(setting->name, "illustrator translator isbn"))
                settings.for_pandoc.emplace(given.key, given.yaml);
        } catch (const BadValue& wanted) {
            const bool passes = is_lenient(setting->name) && dynamic_cast<const MistypedValue*>(&wanted) == nullptr;
            diagnostics.add(passes ? Problem::unknown_setting : Problem::bad_setting, given.value_place,
                            complaint(given, wanted), hint_for(*setting, given));
            if (passes) settings.given.erase(std::string(setting->name));
        }
    }
    for (const Assignment& flag : flags) {
        const Setting* setting = find_setting(flag.key);
        if (setting == nullptr) {
            report_unknown(flag, foreign, diagnostics);
            continue;
        }
        try {
            apply(*setting, flag, settings);
            settings.given.insert_or_assign(std::string(setting->name), Place{});
        } catch (const BadValue& wanted) {
            throw Failure(cat("--", complaint(flag, wanted), "\n", hint_for(*setting, flag)));
        }
    }
    apply_implied(settings);
    return settings;
}

} // namespace tabook
