// The record of what a translation was made from: the original's words, as they were when each part was translated.
#pragma once

#include "filter/revise/words.hpp"

namespace tabook {

struct Translated {
    std::vector<std::string> phrases{};
    std::vector<std::string> copied{}; // still earlier ones, which the translation has yet to translate
    Place key{};                       // in the record
};
/// By `Words::key`.
using TranslationRecord = std::map<std::string, Translated>;

Translated as_translated(const Words& original);

/// Throws a Refusal if it is damaged or of a newer format.
TranslationRecord parse_record(const Sources& sources, Place whole);
std::string write_record(const TranslationRecord& record);

} // namespace tabook
