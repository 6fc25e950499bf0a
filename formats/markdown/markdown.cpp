#include "formats/markdown/markdown.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/front_matter.hpp"
#include "formats/html/render.hpp"
#include "formats/markdown/flatten.hpp"
#include "formats/markdown/writer.hpp"

namespace tabook {

std::string make_markdown(const Job& job) {
    const Settings& settings = job.book.settings;
    const auto path_of = [&](std::size_t index) {
        const Asset& asset = job.book.assets[index];
        return asset.path.empty()
                   ? data_url(asset)
                   : (job.sources[0].path().parent_path() / asset.name).lexically_normal().generic_string();
    };
    // Pandoc reads Markdown in metadata, where ours is plain text.
    const auto text = [](const std::string& value) { return yaml_string(escape_markdown(value)); };
    std::map<std::string, std::string> metadata = settings.for_pandoc;
    for (const auto& [key, value] : Pairs{{"title", settings.title},
                                          {"subtitle", settings.subtitle},
                                          {"date", settings.date},
                                          {"description", settings.description},
                                          {"publisher", settings.publisher},
                                          {"rights", settings.rights}})
        if (!value.empty()) metadata[key] = text(value);
    std::vector<std::string> authors;
    for (const std::string& author : settings.authors) authors.push_back(text(author));
    if (!authors.empty()) metadata["author"] = cat('[', join(authors, ", "), ']');
    metadata["lang"] = yaml_string(settings.lang);
    metadata.erase("cover");
    if (job.book.cover) metadata["cover-image"] = yaml_string(path_of(*job.book.cover));

    std::string out = "---\n";
    for (const auto& [key, value] : metadata)
        append(out,
               key.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == npos && !key.empty() ? key : yaml_string(key),
               ": ", value, '\n');
    return cat(out, "---\n\n", settings.draft.empty() ? "" : cat("**", escape_markdown(settings.draft), "**\n\n"),
               pandoc_markdown(flatten(job), path_of));
}

} // namespace tabook
