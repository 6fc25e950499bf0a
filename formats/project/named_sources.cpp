#include "formats/project/named_sources.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

fs::path tidy_path(const fs::path& path) {
    const fs::path bare = path.has_filename() ? path : path.parent_path();
    const bool is_step = among(bare.filename().string(), ". ..");
    const fs::path whole = is_step ? real_path(bare) : real_path(bare.parent_path()) / bare.filename();
    return (whole.has_filename() ? whole : whole.parent_path()).lexically_proximate(real_path("."));
}

fs::path folder_of_all(const std::vector<fs::path>& paths) {
    const auto folder_of = [](const fs::path& path) {
        return fs::is_directory(path) ? fs::canonical(path) : real_path(path.parent_path());
    };
    fs::path all = folder_of(paths.at(0));
    for (const fs::path& path : paths)
        while (*folder_of(path).lexically_relative(all).begin() == "..") all = all.parent_path();
    return all;
}

std::vector<fs::path> sources_named(const Settings& settings, const char* setting,
                                    const std::vector<std::string>& values, const Sources& sources) {
    const Place place = settings.place_of(setting);
    const fs::path folder = place.known() ? sources[place.file].path().parent_path() : fs::path();
    std::vector<fs::path> paths;
    for (const std::string& value : values)
        if (std::error_code unknown; names_markdown(value) || value.ends_with('/') || value.starts_with("..") ||
                                     (!value.empty() && fs::is_directory(folder / value, unknown)))
            paths.push_back(tidy_path(folder / value));
    return paths;
}

void require_readable(const fs::path& path, std::vector<fs::path> allowed, Place place, const std::string& what,
                      const std::string& remedy, Workspace& workspace) {
    allowed.emplace_back(".");
    const auto is_allowed = [&](const fs::path& each) {
        return std::ranges::any_of(allowed, [&](const fs::path& folder) { return lies_within(each, folder); });
    };
    const bool is_folder = fs::is_directory(path);
    if (!is_allowed(path) || (!is_folder && !is_allowed(path.parent_path())))
        throw Refusal{{Problem::bad_setting, place,
                       cat(what, ' ', quote(path.string()), " is outside this book's folder and the current one"),
                       "run tabook in a folder that holds both" + remedy}};
    workspace.sought.insert(path);
    if (!workspace.sources.files.exists(path) || (!is_folder && !names_markdown(real_path(path))))
        throw Refusal{{Problem::bad_setting, place,
                       cat(what, ' ', quote(path.string()), " is no Markdown file or folder"),
                       "give its path from the folder of this file"}};
}

} // namespace tabook
