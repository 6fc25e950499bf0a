// What the commands that change a book's files share.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/delivery.hpp"
#include "cli/output/report.hpp"

namespace tabook {

/// Makes the changes, and reports each file; with --dry-run it prints them as a diff instead. The book is the
/// command's first argument.
void save_changes(const FileChanges& changes, const Options& options, Report& report);

/// A text that replaces whatever is there, with its format and detail for the report.
struct WholeFile {
    fs::path path;
    std::string text;
    std::string_view format;
    std::string detail;
};

/// Adds the files to the delivery, and commits it, all or none. The first file goes last, so that it is never there
/// without the rest. With --dry-run they are staged just the same, so that a refusal shows, and printed as a diff.
void save_whole(const std::vector<WholeFile>& files, Delivery& delivery, const Options& options, Report& report);

} // namespace tabook
