#include "filter/revise/translated.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

constexpr std::string_view record_opening = "tabook-original 1";

[[noreturn]] void refuse_record(Place place, std::string message) {
    throw Refusal{
        {Problem::bad_lock, place, std::move(message),
         "restore it from a copy; or delete it, and `tabook lock` takes all that is translated to be up to date"}};
}

} // namespace

Translated as_translated(const Words& original) {
    Translated entry;
    for (const Phrase& phrase : original.phrases) entry.phrases.push_back(phrase.text);
    return entry;
}

TranslationRecord parse_record(const Sources& sources, Place whole) {
    const std::string_view text = sources[whole.file].text();
    TranslationRecord record;
    Translated* open = nullptr;
    Place place = whole.part(0, 0);
    bool begun = false;
    bool ended = false;
    for (const std::string_view raw : split(text, '\n')) {
        const std::string_view line = trim(raw);
        if (line.empty() || line.starts_with('#')) continue;
        place = whole.part(offset_within(text, line), line.size());
        if (!std::exchange(begun, true)) {
            if (line != record_opening)
                refuse_record(place, cat("this tabook reads only a record that begins `", record_opening, '`'));
        } else if (!ended && line == "end") {
            ended = true;
        } else if (!ended && open != nullptr && (raw.starts_with("| ") || raw.starts_with("- "))) {
            (raw[0] == '|' ? open->phrases : open->copied).emplace_back(raw.substr(2));
        } else if (!ended && among(split_words(line)[0], "section matter settings sheet")) {
            open = &(record[std::string(line)] = {.key = place});
        } else {
            refuse_record(place, "this line is no part of the record of what was translated");
        }
    }
    if (!ended) refuse_record(place, "the record of what was translated is cut short: its last line must be `end`");
    return record;
}

std::string write_record(const TranslationRecord& record) {
    std::string text =
        cat(record_opening, "\n# The original's words, as they were when they were translated. Keep this "
                            "file with the translation.\n");
    for (const auto& [key, entry] : record) {
        append(text, '\n', key, '\n');
        for (const std::string& phrase : entry.phrases) append(text, "| ", phrase, '\n');
        for (const std::string& phrase : entry.copied) append(text, "- ", phrase, '\n');
    }
    return text + "\nend\n";
}

} // namespace tabook
