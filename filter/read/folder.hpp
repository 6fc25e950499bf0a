// A folder as a book: its files, and the sections that files without a section heading become.
#pragma once

#include "filter/model/book.hpp"

namespace tabook {

/// The Markdown files in and below a folder, in natural order: 2 before 10. Hidden ones are left out.
std::vector<fs::path> markdown_files(const fs::path& folder);

/// What a file's section is called: its path within the folder, without the ending.
std::string name_for_file(const fs::path& file, const fs::path& folder);

} // namespace tabook
