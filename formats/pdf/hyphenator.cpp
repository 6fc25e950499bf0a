#include "formats/pdf/hyphenator.hpp"

#include "filter/handle.hpp"
#include "filter/text.hpp"
#include "filter/unicode.hpp"

#include <hyphen.h>
#include <unicode/uloc.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tabook {
namespace {

constexpr std::size_t least_before = 2;
constexpr std::size_t least_after = 3;
constexpr std::size_t longest_word = 60;

/// The language's likeliest region where the tag names none: "de" is "DE", "sv" is "SE".
std::string region_of(const std::string& tag) {
    std::array<char, ULOC_FULLNAME_CAPACITY> full{};
    std::array<char, ULOC_COUNTRY_CAPACITY> region{};
    UErrorCode status = U_ZERO_ERROR;
    uloc_addLikelySubtags(tag.c_str(), full.data(), full.size() - 1, &status);
    uloc_getCountry(full.data(), region.data(), region.size() - 1, &status);
    return region.data();
}

fs::path find_patterns(const std::string& tag, const std::string& language) {
    std::vector<fs::path> any;
    for (const fs::path folder : {"/usr/share/hyphen", "/usr/local/share/hyphen"}) {
        for (const std::string& name :
             {cat(language, '_', region_of(tag)), language, cat(language, '_', region_of(language))})
            if (fs::path file = folder / cat("hyph_", name, ".dic"); fs::exists(file)) return file;
        std::error_code none;
        for (const auto& entry : fs::directory_iterator(folder, none))
            if (entry.path().filename().string().starts_with(cat("hyph_", language, '_'))) any.push_back(entry.path());
    }
    return any.empty() ? fs::path() : *std::ranges::min_element(any);
}

} // namespace

struct Hyphenator::Dictionary {
    Handle<HyphenDict, hnj_hyphen_free> patterns;

    /// One mark a letter; an odd one allows a break after it.
    [[nodiscard]] std::string marks(std::string word) const {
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

Hyphenator::Hyphenator(const Settings& settings, Diagnostics& diagnostics) {
    const std::string language = settings.lang.substr(0, settings.lang.find('-'));
    if (among(language, "ar fa he ja ko th ur vi yi zh")) return; // these divide no words
    const fs::path file = find_patterns(settings.lang, language);
    if (HyphenDict* patterns = file.empty() ? nullptr : hnj_hyphen_load(file.string().c_str()))
        dictionary_ = std::make_shared<Dictionary>(Dictionary{Handle<HyphenDict, hnj_hyphen_free>(patterns)});
    else
        diagnostics.add(
            Problem::missing_hyphenation, settings.place_of("lang"),
            cat("no hyphenation patterns are installed for ", quote(settings.lang), ", so no word is divided"),
            cat("install the package hyphen-", language == "en"   ? "en-us"
                                               : language == "pt" ? "pt-pt"
                                                                  : language));
}

std::vector<std::size_t> Hyphenator::points(std::string_view word) const {
    if (!dictionary_ || word.size() < least_before + least_after) return {};
    std::vector<std::size_t> starts; // of the first run of letters, and of what follows it
    for (std::size_t at = 0; at <= word.size();) {
        const std::size_t start = at;
        const char32_t c = at < word.size() ? next_code_point(word, at) : (++at, U' ');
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
