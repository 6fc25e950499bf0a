// Changes an author's own files: all of them, or none.
//
// One file is replaced in one step. For several, a journal in the book's folder first records what each held, so that
// the next run can put them back if this one is killed between two files.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/base/limits.hpp"

namespace tabook {

/// As `read_file`, but none if there is no such file.
std::optional<std::string> bytes_on_disk(const fs::path& path, std::size_t most = limits::asset_bytes);

/// Throws a Failure, and leaves all as it was, if a file has changed since it was read or cannot be written.
void rewrite_files(const FileChanges& changes, const fs::path& book_folder);

/// Returns whether there was such an edit.
bool undo_interrupted_edit(const fs::path& book_folder);

} // namespace tabook
