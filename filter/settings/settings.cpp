#include "filter/settings/settings.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <set>

namespace tabook {
namespace {

/// Keys of Pandoc's that lie close enough to ours to be taken for slips.
constexpr std::string_view pandoc_keys =
    "abstract authors bibliography csl dir documentclass fontfamily mathfont sansfont subject keywords language "
    "margin-left margin-right stylesheet tags toc titlepage type version";

void apply(const Setting& setting, const Assignment& given, Settings& settings) {
    if (given.shape != Setting::Shape::one && given.shape != setting.shape)
        throw BadValue(cat("plain text, not a list; put it in quotes if it begins with [ or {"));
    for (const std::string& value : given.values) {
        const std::string text = nfc(printable(value));
        setting.apply(settings, setting.name.ends_with("-link") ? text : trim(text)); // "turn to " needs its space
    }
}

void warn_of_near_miss(const Assignment& given, Diagnostics& diagnostics) {
    if (among(given.key, pandoc_keys)) return;
    if (const auto meant = Suggester(setting_names()).nearest(given.key))
        diagnostics.add(Problem::unknown_setting, given.place, cat("there is no setting ", quote(given.key)),
                        cat("did you mean ", *meant, "?"));
}

std::string complaint(const Assignment& given, const BadValue& wanted) {
    const bool single = given.values.size() == 1 && given.shape == Setting::Shape::one;
    return cat(given.key, " must be ", wanted.what(), single ? ", not " + quote(given.values[0]) : "");
}

std::string hint_for(const Setting& setting, const Assignment& given) {
    const std::string meaning = cat(setting.name, " sets ", setting.help);
    if (given.values.empty() || !contains(setting.value, "|")) return cat(meaning);
    return suggest_among(replace_all(setting.value, "|", " ")).hint(given.values[0], meaning);
}

} // namespace

bool is_private_key(std::string_view key) { return suggest_among("secret start").nearest(key).has_value(); }

Place Settings::place_of(std::string_view name) const {
    const auto found = given.find(name);
    return found == given.end() ? Place{} : found->second;
}

bool Settings::given_as_flag(std::string_view name) const { return given.contains(name) && !place_of(name).known(); }

Settings make_settings(const std::vector<Assignment>& book, const std::vector<Assignment>& flags,
                       Diagnostics& diagnostics) {
    std::set<std::string_view> flagged;
    for (const Assignment& flag : flags)
        if (const Setting* setting = find_setting(flag.key)) flagged.insert(setting->name);
    if (flagged.contains("stride")) flagged.insert("gamebook-gap"); // which could also ask for a random shuffle

    Settings settings;
    for (const Assignment& given : book) {
        const Setting* setting = find_setting(given.key);
        if (setting == nullptr) {
            warn_of_near_miss(given, diagnostics);
            if (!is_private_key(given.key)) settings.for_pandoc.emplace(given.key, without_comments(given.yaml));
            continue;
        }
        if (given.values.empty() || (flagged.contains(setting->name) && setting->shape != Setting::Shape::map))
            continue;
        if (const auto [first, fresh] = settings.given.emplace(setting->name, given.value_place); !fresh) {
            if (first->second.file != given.place.file || !given.place.known()) continue;
            Diagnostic& twice = diagnostics.add(Problem::bad_setting, given.place, cat(setting->name, " is set twice"),
                                                "keep one of the two lines");
            twice.other = first->second;
            twice.other_message = "it is first set here";
            continue;
        }
        try {
            apply(*setting, given, settings);
            if (setting->pandoc) settings.for_pandoc.emplace(given.key, given.yaml);
        } catch (const BadValue& wanted) {
            diagnostics.add(Problem::bad_setting, given.value_place, complaint(given, wanted),
                            hint_for(*setting, given));
        }
    }
    for (const Assignment& flag : flags) {
        const Setting* setting = find_setting(flag.key);
        if (setting == nullptr) {
            warn_of_near_miss(flag, diagnostics);
            continue;
        }
        try {
            apply(*setting, flag, settings);
            settings.given.insert_or_assign(std::string(setting->name), Place{});
        } catch (const BadValue& wanted) {
            throw Failure(cat("--", complaint(flag, wanted), "\n", hint_for(*setting, flag)));
        }
    }
    return settings;
}

} // namespace tabook
