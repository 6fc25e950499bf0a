#include "formats/pdf/text/hyphenator.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/compose/dictionaries.hpp"

#include <hyphen.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

namespace tabook {
namespace {

constexpr std::size_t least_before = 2;
constexpr std::size_t least_after = 3;
constexpr std::size_t longest_word = 60;

std::string hint_to_install(const std::string& tag, const std::string& language) {
    constexpr std::string_view packaged = "af as be bg bn ca cs da de el es fr gl gu hi hr hu id is it kn lt lv ml mn "
                                          "mr nl or pa pl ro ru sk sl sr sv ta te uk zu";
    const std::string package = language == "en"              ? "en-us"
                                : language == "pt"            ? (tag.ends_with("BR") ? "pt-br" : "pt-pt")
                                : among(language, "no nb nn") ? "no"
                                : among(language, packaged)   ? language
                                                              : "";
    return package.empty() ? cat("Debian has none; if LibreOffice has a hyph_", language,
                                 ".dic, put it in the system's hyphen folder")
                           : "install the package hyphen-" + package;
}

} // namespace

struct Hyphenator::Dictionary {
    Handle<HyphenDict, hnj_hyphen_free> patterns;

    explicit Dictionary(HyphenDict* loaded) : patterns(loaded) {}

    /// One mark a letter; an odd one allows a break after it.
    [[nodiscard]] std::string marks(std::string word) const {
        if (!patterns) return {};
        if (patterns->utf8 == 0) { // older patterns are in an 8-bit encoding
            const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(word);
            word.resize(static_cast<std::size_t>(std::max(
                0, wide.extract(0, wide.length(), word.data(), static_cast<unsigned>(word.size()), patterns->cset))));
        }
        const std::size_t size = word.size();
        std::string found(size + 5, '0');
        char** changes = nullptr;
        int* positions = nullptr;
        int* cuts = nullptr;
        hnj_hyphen_hyphenate2(patterns.get(), word.c_str(), static_cast<int>(size), found.data(), nullptr, &changes,
                              &positions, &cuts);
        for (std::size_t i = 0; changes != nullptr && i < size; ++i) {
            if (changes[i] != nullptr) found[i] = '0'; // a break that would change the spelling
            std::free(changes[i]);
        }
        for (void* list : std::array<void*, 3>{changes, positions, cuts}) std::free(list);
        return found;
    }
};

Hyphenator::Hyphenator(const Job& job) {
    const Settings& settings = job.book.settings;
    const std::string language = language_of(settings.lang);
    if (among(language, "ar fa he ja ko th ur vi yi zh")) return; // these divide no words
    elides_ = among(language, "ca fr it");
    const fs::path file = find_dictionary(settings.lang, "hyphen/hyph_", job.data_folders);
    if (std::ifstream(file))
        dictionary_ = std::make_shared<Dictionary>(hnj_hyphen_load(file.string().c_str()));
    else
        job.diagnostics.add(
            Problem::missing_hyphenation, settings.place_of("lang"),
            cat("no hyphenation patterns are installed for ", quote(settings.lang), ", so no word is divided"),
            hint_to_install(settings.lang, language));
}

std::vector<std::size_t> Hyphenator::points(std::string_view word) const {
    if (!dictionary_) return {};
    std::vector<std::size_t> starts; // of the first run of letters, and of what follows it
    const std::string spaced = cat(word, ' ');
    for (std::size_t at = 0; at < spaced.size();) {
        const std::size_t start = at;
        const char32_t c = next_code_point(spaced, at);
        if (elides_ && (c == '\'' || c == U'’') && starts.size() < least_before + least_after) {
            starts.clear();
            continue;
        }
        if (is_number(c) || (is_capital(c) && !starts.empty())) return {};
        if (is_letter(c) || !starts.empty()) starts.push_back(start);
        if (!is_letter(c) && !starts.empty()) break;
    }
    const std::size_t letters = std::max<std::size_t>(starts.size(), 1) - 1;
    if (letters < least_before + least_after || letters > longest_word) return {};
    const std::string marks =
        dictionary_->marks(lower_case(word.substr(starts.front(), starts.back() - starts.front())));
    std::vector<std::size_t> offsets;
    for (std::size_t before = least_before; before + least_after <= letters && before <= marks.size(); ++before)
        if (marks[before - 1] % 2 != 0) offsets.push_back(starts[before]);
    return offsets;
}

} // namespace tabook
