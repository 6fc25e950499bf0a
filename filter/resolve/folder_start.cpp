#include "filter/resolve/folder_start.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

std::size_t find_folder_start(const Book& book) {
    for (const char* name : {"start", "index"})
        if (const auto found = std::ranges::find(book.sections, name, &Section::name); found != book.sections.end())
            return static_cast<std::size_t>(found - book.sections.begin());

    std::map<std::uint32_t, std::size_t> unlinked; // each file's first section
    for (std::size_t i = 0; i < book.sections.size(); ++i) unlinked.try_emplace(book.sections[i].place.file, i);
    for (const Section& section : book.sections)
        for (const Choice& choice : section.choices)
            if (const std::uint32_t file = book.sections[choice.target].place.file; file != section.place.file)
                unlinked.erase(file);
    if (unlinked.size() == 1) return unlinked.begin()->second;

    std::vector<std::string> names;
    for (const auto& [file, section] : unlinked)
        if (names.size() < 5) names.push_back(book.sections[section].name);
    const std::string why = names.empty()
                                ? "Every file is linked to"
                                : cat("Nothing links to ", join(names, ", "), unlinked.size() > 5 ? " and more" : "");
    throw Refusal{{Problem::no_start,
                   {},
                   "where does the story start? " + why,
                   cat("name that file start.md, or write `start: ", names.empty() ? book.sections[0].name : names[0],
                       "` in the front matter")}};
}

} // namespace tabook
