// What the commands that change a book's files share.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"

namespace tabook {

/// Makes the changes, and reports each file; with --dry-run it prints them as a diff instead. The book is the
/// command's first argument.
void save_changes(const FileChanges& changes, const Options& options, Report& report);
/// For --dry-run: prints how a file would change if it were written whole.
void preview_file(const fs::path& path, std::string text, const std::string& detail, Report& report);

} // namespace tabook
