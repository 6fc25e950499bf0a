// The other books that a book names: its original, its translations, and those of its series.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/settings/settings.hpp"

namespace tabook {

/// Without a closing slash, as the current folder sees it.
fs::path tidy_path(const fs::path& path);
/// The folder that holds all of a book's files, from the root.
fs::path folder_of_all(const std::vector<fs::path>& paths);
/// The files and folders that a setting names, whether or not they may be read. These settings' names were once free,
/// so a value that can be no source is passed over.
std::vector<fs::path> sources_named(const Settings& settings, const char* setting,
                                    const std::vector<std::string>& values, const Sources& sources);
/// Throws a Refusal unless it is a book within the current folder or an `allowed` one.
void require_readable(const fs::path& path, std::vector<fs::path> allowed, Place place, const std::string& what,
                      const std::string& remedy, Workspace& workspace);

} // namespace tabook
