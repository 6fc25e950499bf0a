#include "filter/revise/inheritance.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/sheet_words.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// The first word on a setting, by its name or an alias; or null.
const Assignment* assignment_of(const std::vector<Assignment>& assignments, std::string_view key) {
    const auto found = std::ranges::find_if(assignments, [&](const Assignment& each) {
        return find_setting(each.key) == find_setting(key) && (each.entry || !each.values.empty());
    });
    return found == assignments.end() ? nullptr : &*found;
}

} // namespace

Heritage heritage_of(std::string_view key) {
    const Setting* setting = find_setting(key);
    if (setting == nullptr ||
        among(setting->name, "lang alphabet identifier secret isbn url date publisher translator draft "
                             "translation-of translations"))
        return Heritage::own;
    if (among(setting->name, "title subtitle description rights cover back-cover wording link-format running-head "
                             "gamebook-pre-link gamebook-post-link"))
        return Heritage::translated;
    if (among(setting->name, "lock stride shuffle seed wrap-at gamebook-gap gamebook-shuffle gamebook-randomseed"))
        return Heritage::shared;
    return Heritage::inherited;
}

std::vector<Assignment> flags_for_all_languages(std::vector<Assignment> flags) {
    std::erase_if(flags, [](const Assignment& flag) {
        return heritage_of(flag.key) == Heritage::own || heritage_of(flag.key) == Heritage::translated;
    });
    return flags;
}

Settings inherit_settings(const std::vector<Assignment>& original, const std::vector<Assignment>& own,
                          const std::vector<Assignment>& flags, const Sources& sources, Diagnostics& diagnostics) {
    const Assignment* link = assignment_of(own, "translation-of");
    const Place here = link != nullptr ? link->place : Place{0};
    const auto is_given = [&](std::string_view key) {
        return assignment_of(own, key) != nullptr || assignment_of(flags, key) != nullptr;
    };
    if (!is_given("lang"))
        diagnostics.add(Problem::untranslated, here, "this translation has no `lang`, so tabook's phrases are English",
                        "add its language, as in lang: de");

    std::vector<Assignment> all;
    for (const Assignment& theirs : original) {
        const Heritage heritage = heritage_of(theirs.key);
        if (heritage == Heritage::own || assignment_of(original, theirs.key) != &theirs) continue;
        if (theirs.entry) {
            const Assignment* words = assignment_of(own, theirs.key);
            all.emplace_back(theirs).entry =
                translated_sheet(*theirs.entry, words != nullptr ? words->entry.value_or(YamlEntry{}) : YamlEntry{},
                                 words != nullptr ? words->place : here, sources, diagnostics);
        } else if (heritage == Heritage::translated && !is_given(theirs.key)) {
            diagnostics
                .add(Problem::untranslated, here,
                     cat("the original sets ", theirs.key, ", and this translation does not"),
                     "give it in this language, as it is not inherited")
                .point_to(theirs.place, "the original sets it here");
        } else if (heritage == Heritage::shared ||
                   (heritage == Heritage::inherited && assignment_of(own, theirs.key) == nullptr)) {
            all.push_back(theirs);
        }
    }
    for (const Assignment& given : own) {
        const Assignment* theirs = assignment_of(original, given.key);
        if (heritage_of(given.key) != Heritage::shared && !given.entry)
            all.push_back(given);
        else if (theirs == nullptr || (!given.entry && theirs->values != given.values))
            diagnostics.add(Problem::translation_differs, given.place,
                            cat(given.key, " is the original's to set, so it has no effect here"),
                            "remove it: all languages have the same numbers and the same game");
    }
    Diagnostics said_already;
    return make_settings(all, flags, said_already);
}

} // namespace tabook
