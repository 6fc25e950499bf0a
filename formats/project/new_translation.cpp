#include "formats/project/new_translation.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/translation_copy.hpp"
#include "filter/settings/front_matter.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/project/languages.hpp"
#include "formats/project/named_sources.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// With the links of its folder followed, but not its own.
fs::path from_root(const fs::path& path) {
    return fs::is_directory(path) ? fs::canonical(path) : real_path(path.parent_path()) / path.filename();
}

/// As YAML.
std::string way_to(const fs::path& path, const fs::path& from) {
    const std::string way = path.lexically_normal().lexically_relative(from.lexically_normal()).generic_string();
    const auto is_plain = [](char c) { return is_alnum(c) || contains("._/-", {&c, 1}); };
    return std::ranges::all_of(way, is_plain) ? way : yaml_string(way);
}

std::string front_matter_of(const Project& original, const std::string& lang, const fs::path& folder,
                            const Sources& sources) {
    std::vector<std::string> ways;
    ways.reserve(original.paths.size());
    for (const fs::path& path : original.paths) ways.push_back(way_to(from_root(path), folder));
    return cat("---\ntranslation-of: ", ways.size() == 1 ? ways[0] : cat('[', join(ways, ", "), ']'),
               "\nlang: ", lang == "no" ? yaml_string(lang) : lang, "\nidentifier: urn:uuid:", uuid(random_bytes(16)),
               "\nsecret: ", fresh_secret(), '\n', settings_to_translate(original.book, original.assignments, sources),
               "---\n");
}

} // namespace

NewTranslation new_translation(const Project& original, const std::string& lang, const fs::path& folder,
                               const Sources& sources) {
    const fs::path there = real_path(folder / "");
    const fs::path home = folder_of_all(original.paths);
    const auto name_of = [&](const fs::path& path) { return from_root(path).lexically_relative(home); };
    NewTranslation made;
    for (const fs::path& path : original.paths) {
        if (fs::is_directory(path) && lies_within(folder, path))
            throw Failure(cat(folder.string(), " is inside ", path.string(),
                              ", and would be read as part of that book\nname a folder beside it"));
        made.paths.push_back((folder / name_of(path)).lexically_normal());
    }
    for (const Place body : original.bodies) {
        const fs::path name = name_of(sources[body.file].path());
        const fs::path beside = (there / name).parent_path();
        const std::string text = text_to_translate(original.book, body, beside, sources);
        const std::string front = made.files.empty() ? front_matter_of(original, lang, beside, sources) : "";
        made.files.push_back(
            {name.generic_string(), cat(front, front.empty() || text.starts_with('\n') ? "" : "\n", text)});
    }
    TranslationRecord record;
    for (const Words& words : words_of(original.book, original.assignments, sources))
        record[words.key] = as_translated(words);
    const fs::path first = name_of(original.paths[0]);
    made.files.push_back({record_path(first, fs::is_directory(original.paths[0])).lexically_normal().generic_string(),
                          write_record(record)});
    made.listing = way_to(there / first, from_root(sources[original.bodies[0].file].path()).parent_path());
    return made;
}

} // namespace tabook
