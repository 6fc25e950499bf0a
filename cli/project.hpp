// A book as the commands need it: read, checked and numbered.
#pragma once

#include "cli/report.hpp"
#include "formats/job.hpp"

namespace tabook {

struct Project {
    Book book;
    Wording wording;
    Theme theme{};
    Numbers numbers{}; // none if the book has errors
    /// Each section's number in the lock, if one is in force.
    std::optional<Numbers> locked{};
    fs::path lock_path{}; // empty for a book from standard input
    /// The first source's name without its ending, from which outputs take theirs.
    std::string stem{};
    /// Every file that was read, the lock last.
    std::vector<fs::path> inputs{};

    [[nodiscard]] Job job(Report& report) const;
};

/// Throws a Failure, with a suggestion, if there is no such file or folder.
void require_source(const fs::path& path);

/// Reads the book that the command line names. Its faults go into the report.
Project load_project(const Options& options, Report& report);

/// Numbers the sections, by the lock if there is one.
void give_numbers(Project& project, const Options& options, Report& report);

void save_lock(const Project& project, const Numbers& numbers, Report& report);

} // namespace tabook
