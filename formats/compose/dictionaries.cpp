#include "formats/compose/dictionaries.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/wording.hpp"

#include <unicode/uloc.h>

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// The language's likeliest region where the tag names none: "de" is "DE", "sv" is "SE".
std::string region_of(const std::string& tag) {
    std::array<char, ULOC_FULLNAME_CAPACITY> full{};
    std::array<char, ULOC_COUNTRY_CAPACITY> region{};
    UErrorCode status = U_ZERO_ERROR;
    uloc_addLikelySubtags(tag.c_str(), full.data(), full.size() - 1, &status);
    uloc_getCountry(full.data(), region.data(), region.size() - 1, &status);
    return region.data();
}

} // namespace

fs::path find_dictionary(const std::string& tag, const fs::path& stem, const std::vector<fs::path>& data_folders) {
    std::string language = language_of(tag);
    if (language == "no") language = "nb";
    if (ascii_lower(tag).starts_with("sr-latn")) language = "sr-Latn";
    const std::string prefix = stem.filename().string() + language;
    std::vector<fs::path> any;
    for (const fs::path& data : data_folders) {
        const fs::path folder = data / stem.parent_path();
        for (const std::string& name :
             {cat(prefix, '_', region_of(tag)), prefix, cat(prefix, '_', region_of(language))})
            if (fs::path file = folder / (name + ".dic"); fs::exists(file)) return file;
        std::error_code none;
        for (const auto& entry : fs::directory_iterator(folder, none))
            if (entry.path().filename().string().starts_with(prefix + '_') && entry.path().extension() == ".dic")
                any.push_back(entry.path());
    }
    return any.empty() ? fs::path() : *std::ranges::min_element(any);
}

} // namespace tabook
