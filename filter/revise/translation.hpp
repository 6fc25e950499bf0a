// A translation beside its original: what is missing, extra, untranslated, out of date, or plays otherwise.
#pragma once

#include "filter/revise/translated.hpp"

namespace tabook {

struct Translation {
    const Book& book;
    const Book& original;
    std::vector<Words> words;
    std::vector<Words> original_words;
    const Sources& sources;
};

/// For each of its sections, the original's index; none for one that the original lacks.
std::vector<std::optional<std::size_t>> original_sections(const Book& book, const Book& original);

/// All but what has changed in the original.
void check_translation(const Translation& translation, const TranslationRecord& record, Diagnostics& diagnostics);
/// What has changed in the original since the record was made.
void check_up_to_date(const Translation& translation, const TranslationRecord& record, Diagnostics& diagnostics);

struct Marking {
    TranslationRecord record{};
    std::vector<std::string> marked{}; // as messages call them
};
/// The record that takes all that has been translated to be up to date.
Marking mark_up_to_date(const Translation& translation, const TranslationRecord& record);

} // namespace tabook
