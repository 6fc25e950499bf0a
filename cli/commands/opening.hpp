// What the commands that work on a book share: opening the one that the command line names, and saving its lock.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// Throws a Failure if no book is named.
ProjectRequest request_of(const Options& options);
/// It has no paths if no book is named.
ProjectRequest request_for_any_book(const Options& options);
/// The folder that the first argument is, or is in.
fs::path folder_of_book(const Options& options);
/// Loads the book, and gives the report its summary.
Project open_project(const Options& options, Workspace& workspace, Report& report);
/// Of a book or a translation. With --dry-run it prints the change as a diff instead.
void save_lock_file(const fs::path& path, std::string text, const std::string& detail, const Project& project,
                    const Options& options, Report& report);
void save_lock(const Project& project, const Numbers& numbers, const Options& options, Report& report);

} // namespace tabook
