#include "formats/compose/dictionaries.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/wording.hpp"

#include <algorithm>

namespace tabook {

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
