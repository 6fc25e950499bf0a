// Finds the system's hyphenation patterns and word lists for a language.
#pragma once

#include "filter/base/source.hpp"

namespace tabook {

/// `stem` is what stands before the language in a file's path, as "hyphen/hyph_" does. The language's own region comes
/// first, then its usual one, then any. Empty if there is none.
fs::path find_dictionary(const std::string& tag, const fs::path& stem, const std::vector<fs::path>& data_folders);

} // namespace tabook
