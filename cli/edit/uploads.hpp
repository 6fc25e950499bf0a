// Where the files go that the editor's page sends.
#pragma once

#include "filter/base/source.hpp"

namespace tabook {

/// A file's name that a page has sent, as one that is safe in a folder and in a link. `fallback` stands for one
/// without letters.
std::string plain_name(const std::string& name, const std::string& fallback);
/// `folder / (stem + ending)`, with a number after the stem if that is taken.
fs::path free_path(const fs::path& folder, const std::string& stem, const std::string& ending);

} // namespace tabook
