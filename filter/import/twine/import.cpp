#include "filter/import/twine/import.hpp"

#include "filter/base/text.hpp"
#include "filter/import/twine/passage.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/settings/front_matter.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// A bare name as near the passage's as can be. A number alone would pin the section.
std::string section_name(std::string_view passage) {
    std::vector<std::string> words;
    const std::string anchor = github_anchor(replace_all(passage, "_", " "));
    for (const std::string_view word : split(anchor, '-'))
        if (!word.empty()) words.emplace_back(word);
    const std::string name = join(words, "-");
    return is_bare_name(name) ? name : 'p' + name;
}

} // namespace

std::string story_markdown(Story story, const fs::path& folder, Diagnostics& diagnostics) {
    const auto start = std::ranges::find(story.passages, story.start, &TwinePassage::name);
    if (start != story.passages.end())
        std::rotate(story.passages.begin(), start, start + 1);
    else
        diagnostics.add(Problem::import_loss, story.passages[0].place,
                        cat("there is no start passage ", quote(story.start), ", so the story starts here"),
                        "change `start` in the new book if that is wrong");

    ImportContext context{story.format};
    context.has_image = [&](const std::string& path) {
        std::error_code unknown;
        return fs::is_regular_file(folder / path, unknown) && lies_within(folder / path, folder);
    };
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const TwinePassage& passage : story.passages) {
        const std::string stem = section_name(passage.name);
        std::string name = stem;
        while (uses[name]++ > 0) name = cat(stem, '-', uses[stem]++);
        if (!context.names.emplace(passage.name, name).second)
            diagnostics.add(Problem::import_loss, passage.place, cat("two passages are called ", quote(passage.name)),
                            cat("links lead to the first; this one becomes ", name));
        names.push_back(std::move(name));
    }

    std::string out = "---\n";
    for (const auto& [key, value] : Pairs{{"title", story.title},
                                          {"subtitle", story.subtitle},
                                          {"author", story.author},
                                          {"identifier", story.ifid.empty() ? "" : "urn:uuid:" + story.ifid},
                                          {"start", names[0]}})
        if (!value.empty()) append(out, key, ": ", yaml_string(replace_all(value, "\n", " ")), '\n');
    out += "---\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string text = passage_markdown(story.passages[i], context, diagnostics);
        append(out, "\n# ", names[i], '\n', text.empty() ? "" : cat('\n', text, '\n'));
    }
    return out;
}

} // namespace tabook
