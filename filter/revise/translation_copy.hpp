// The copy of a book that a translator begins with.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// What the copy's front matter has of the original's: the words of its settings and its sheet, as lines of YAML.
std::string settings_to_translate(const Book& book, const std::vector<Assignment>& assignments, const Sources& sources);

/// The Markdown of one source, to be saved in `folder`. Headings that are named by their titles gain their names, which
/// a translated title would lose.
std::string text_to_translate(const Book& book, Place body, const fs::path& folder, const Sources& sources);

} // namespace tabook
