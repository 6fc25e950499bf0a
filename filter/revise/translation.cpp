#include "filter/revise/translation.hpp"

#include "filter/base/difference.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/revise/comparison.hpp"

#include <algorithm>
#include <unordered_map>

namespace tabook {
namespace {

/// A place for what concerns the translation as a whole.
Place place_in(const Translation& translation, const Words* words = nullptr) {
    return words != nullptr && words->place.known() ? words->place
                                                    : translation.book.settings.place_of("translation-of");
}

const Translated* recorded(const TranslationRecord& record, const Words& original) {
    const auto found = record.find(original.key);
    return found == record.end() ? nullptr : &found->second;
}

/// Whether the translator says that these words are meant to be the original's.
bool is_meant_same(const Words& words, const Phrase& phrase, const Sources& sources) {
    if (words.passage == nullptr)
        return trim(sources[phrase.place.file].position(phrase.place.offset).after).ends_with("# same");
    return std::ranges::any_of(words.passage->comments,
                               [&](Place comment) { return letters_of(sources.text_at(comment)) == U"same"; });
}

/// The phrases that are the original's, of today or of when it was copied. One word may well be the same in two
/// languages, so it counts only on the sheet, as an answer, or where all else is the same too.
std::vector<const Phrase*> left_over(const Translation& translation, const Words& words, const Words& original,
                                     const Translated* earlier) {
    const auto language = [](const Book& book) { return book.settings.lang.substr(0, book.settings.lang.find('-')); };
    if (language(translation.book) == language(translation.original)) return {};
    std::set<std::u32string> theirs;
    for (const Phrase& phrase : original.phrases) theirs.insert(letters_of(phrase.text));
    if (earlier != nullptr)
        for (const auto* phrases : {&earlier->phrases, &earlier->copied})
            for (const std::string& phrase : *phrases) theirs.insert(letters_of(phrase));

    std::vector<const Phrase*> same;
    bool all = true;
    for (const Phrase& phrase : words.phrases) {
        const std::u32string letters = letters_of(phrase.text);
        if (std::ranges::none_of(letters, is_letter)) continue;
        all = all && theirs.contains(letters);
        if (theirs.contains(letters) && !is_meant_same(words, phrase, translation.sources)) same.push_back(&phrase);
    }
    const std::size_t fewest = words.key == "sheet" || (all && words.key != "settings") ? 1 : 2;
    std::erase_if(same, [&](const Phrase* phrase) {
        const auto wide = static_cast<std::size_t>(std::ranges::count_if(code_points(phrase->text), is_east_asian));
        return !phrase->is_answer && split_words(phrase->text).size() + wide / 2 < fewest;
    });
    return same;
}

void check_words(const Translation& translation, const Words& words, const Words& original, const Translated* earlier,
                 Diagnostics& diagnostics) {
    const auto has_letters = [](const Phrase& each) { return std::ranges::any_of(code_points(each.text), is_letter); };
    const auto worded = static_cast<std::size_t>(std::ranges::count_if(words.phrases, has_letters));
    const std::vector<const Phrase*> same = left_over(translation, words, original, earlier);
    const std::string hint =
        cat("translate it; if it is meant to be the same, write ",
            words.passage != nullptr ? "<!-- same --> under its heading" : "# same at the end of the line");
    if (words.passage != nullptr && worded == 0 && std::ranges::any_of(original.phrases, has_letters))
        diagnostics
            .add(Problem::untranslated, place_in(translation, &words), words.shown + " has no words yet",
                 "translate it")
            .point_to(original.place, "the original is here");
    else if (words.passage != nullptr && worded > 0 && same.size() == worded)
        diagnostics.add(Problem::untranslated, place_in(translation, &words), words.shown + " is not translated yet",
                        hint);
    else
        for (const Phrase* phrase : same)
            diagnostics.add(Problem::untranslated, phrase->place.known() ? phrase->place : words.place,
                            quote(phrase->text) + " is not translated yet", hint);
}

/// As `git diff --word-diff` shows it, with a few words round each change; and the first phrase that has changed.
std::pair<std::string, Place> change_in(const Translated& earlier, const Words& original) {
    constexpr std::size_t context = 4;
    std::vector<std::string_view> before;
    std::vector<std::string_view> after;
    std::vector<Place> places;
    for (const std::string& phrase : earlier.phrases)
        std::ranges::copy(split_words(phrase), std::back_inserter(before));
    for (const Phrase& phrase : original.phrases) {
        std::ranges::copy(split_words(phrase.text), std::back_inserter(after));
        places.resize(after.size(), phrase.place);
    }
    const std::vector<Difference> changes = differences(before, after);
    if (changes.empty()) return {};

    std::vector<std::string> parts;
    const auto show = [&](const auto& words, std::size_t from, std::size_t to, const char* open, const char* close) {
        const auto run = std::span(words).subspan(from, to - from);
        if (!run.empty()) parts.push_back(cat(open, join({run.begin(), run.end()}, " "), close));
    };
    std::size_t shown = 0;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Difference& change = changes[i];
        const std::size_t from = std::max(shown + context, change.from) - context;
        if (from > shown) parts.emplace_back("…");
        show(before, from, change.from, "", "");
        show(before, change.from, change.to, "[-", "-]");
        show(after, change.other_from, change.other_to, "{+", "+}");
        shown = std::min(change.to + context, i + 1 < changes.size() ? changes[i + 1].from : before.size());
        show(before, change.to, shown, "", "");
    }
    if (shown < before.size()) parts.emplace_back("…");
    const Place place = places.empty() ? Place{} : places[std::min(changes[0].other_from, places.size() - 1)];
    return {join(parts, " "), place.known() ? place : original.place};
}

std::string_view role_of(const Book& book, std::size_t index) {
    const Section& section = book.sections[index];
    if (index == book.start) return "the start";
    if (section.fate == Section::Fate::victory) return "a victory";
    if (section.fate == Section::Fate::death) return "a death";
    return section.ending ? "an ending" : "a plain section";
}

/// How many a section has of the things that a translator could overlook.
std::map<std::string_view, std::size_t> furnishings_of(const Section& section) {
    std::map<std::string_view, std::size_t> counts{{"hint", 0}, {"picture", 0}, {"table", 0}};
    for (const Riddle& riddle : section.riddles) counts["hint"] += riddle.hints.size();
    walk(section.body, [&](const Node& node) {
        if (node.is_one_of<Image, Table>()) ++counts[node.is<Image>() ? "picture" : "table"];
    });
    return counts;
}

void check_play(const Translation& translation, Diagnostics& diagnostics) {
    const Book& book = translation.book;
    const Book& original = translation.original;
    const auto indices = original_sections(book, original);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (!indices[i]) continue;
        const Section& own = book.sections[i];
        const Section& theirs = original.sections[*indices[i]];
        const auto report = [&](Place place, std::string message, Place other) {
            diagnostics
                .add(Problem::translation_differs, place.known() ? place : own.place, std::move(message),
                     "make it as in the original, so that the book plays alike in all languages")
                .point_to(other, "the original is here");
        };
        for (const auto& [one, other] : contrasts(play_of(book, own), play_of(original, theirs)))
            report(one ? one->place : own.place,
                   !one     ? cat(quote(own.name), " lacks ", other->shown, ", which the original has")
                   : !other ? cat(one->shown, " is not in the original")
                            : cat(one->shown, " stands where the original has ", other->shown),
                   other ? other->place : theirs.place);
        if (role_of(book, i) != role_of(original, *indices[i]))
            report(own.place,
                   cat(quote(own.name), " is ", role_of(book, i), " here, and ", role_of(original, *indices[i]),
                       " in the original"),
                   theirs.place);
        const auto has = furnishings_of(own);
        for (const auto& [thing, count] : furnishings_of(theirs))
            if (has.at(thing) < count)
                report(own.place,
                       cat(quote(own.name), " has ", count_of(has.at(thing), thing), ", and the original ", count),
                       theirs.place);
        if (own.first_name() != theirs.first_name())
            report(own.place, cat(quote(own.name), " lacks the original's was=", theirs.was), theirs.place);
    }
}

} // namespace

std::vector<std::optional<std::size_t>> original_sections(const Book& book, const Book& original) {
    std::unordered_map<std::string_view, std::size_t> by_name;
    for (std::size_t i = 0; i < original.sections.size(); ++i) {
        by_name.emplace(original.sections[i].first_name(), i);
        by_name.emplace(original.sections[i].name, i);
    }
    std::vector<std::optional<std::size_t>> indices;
    std::set<std::size_t> taken;
    for (const Section& section : book.sections) {
        const auto found = by_name.find(section.first_name());
        const bool known = found != by_name.end() && taken.insert(found->second).second;
        indices.push_back(known ? std::optional(found->second) : std::nullopt);
    }
    return indices;
}

void check_translation(const Translation& translation, const TranslationRecord& record, Diagnostics& diagnostics) {
    const std::vector<const Words*> pairs = pair_words(translation.words, translation.original_words);
    std::map<const Words*, const Words*> translated;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Words& words = translation.words[i];
        translated.emplace(pairs[i], &words);
        if (pairs[i] != nullptr)
            check_words(translation, words, *pairs[i], recorded(record, *pairs[i]), diagnostics);
        else if (words.key.starts_with("section ")) // a translator may add a preface
            diagnostics.add(Problem::translation_differs, words.place, cat("the original has no section ", words.shown),
                            "sections are matched by name, so keep the original's; or remove it if it has gone");
    }
    const Words* last = nullptr; // of the translation, after which the missing one belongs
    for (const Words& original : translation.original_words) {
        if (original.passage == nullptr) continue;
        if (translated.contains(&original))
            last = translated[&original];
        else if (original.key.starts_with("section ") || !original.phrases.empty())
            diagnostics
                .add(Problem::untranslated, place_in(translation, last),
                     original.shown + " is missing from this translation",
                     cat("copy it from the original", last != nullptr ? " to follow " + last->shown : "",
                         ", and translate it"))
                .point_to(original.place, "the original has it here");
    }
    if (!diagnostics.has_errors()) check_play(translation, diagnostics);
}

void check_up_to_date(const Translation& translation, const TranslationRecord& record, Diagnostics& diagnostics) {
    const std::string hint = "once the translation is up to date, say so with `tabook lock`";
    if (record.empty()) {
        diagnostics.add(Problem::translation_stale, place_in(translation),
                        "there is no record of what was translated, so changes to the original cannot be seen", hint);
        return;
    }
    const std::vector<const Words*> pairs = pair_words(translation.words, translation.original_words);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i] == nullptr) continue;
        const Words& words = translation.words[i];
        const Translated* earlier = recorded(record, *pairs[i]);
        if (earlier == nullptr)
            diagnostics
                .add(Problem::translation_stale, place_in(translation, &words),
                     words.shown + " is new in the original, and not yet marked as translated", hint)
                .point_to(pairs[i]->place, "the original has it here");
        else if (const auto [change, place] = change_in(*earlier, *pairs[i]); !change.empty())
            diagnostics
                .add(Problem::translation_stale, place_in(translation, &words),
                     cat("the original of ", words.shown, " has changed since it was translated: ", change), hint)
                .point_to(place, "the change begins here");
    }
}

Marking mark_up_to_date(const Translation& translation, const TranslationRecord& record) {
    Marking marking;
    const std::vector<const Words*> pairs = pair_words(translation.words, translation.original_words);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i] == nullptr) continue;
        const Words& words = translation.words[i];
        const Words& original = *pairs[i];
        const Translated* earlier = recorded(record, original);
        Translated& entry = marking.record[original.key] = as_translated(original);
        // Without the earlier words, a copy of them would pass for a translation.
        const std::vector<const Phrase*> still = left_over(translation, words, original, nullptr);
        for (const Phrase* phrase : left_over(translation, words, original, earlier))
            if (std::ranges::count(still, phrase) == 0) entry.copied.push_back(phrase->text);
        if (earlier == nullptr || !change_in(*earlier, original).first.empty()) marking.marked.push_back(words.shown);
    }
    return marking;
}

} // namespace tabook
