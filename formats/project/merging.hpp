// Merges a copy editor's file into a book, and proves the result by reading the book as it would be.
#pragma once

#include "formats/project/project.hpp"

namespace tabook {

struct Merged {
    FileChanges changes{};
    std::size_t made = 0;
    std::size_t refused = 0;
    std::size_t comments = 0;
    std::size_t earlier = 0;         // that were merged before, and are passed over
    std::size_t withdrawn = 0;       // that were merged before, and that this file lacks
    std::vector<std::string> keys{}; // of what is new
};

/// `sent` and `returned` are the blocks of the two Word files. `earlier` has the keys of earlier merges. Each change
/// that is refused draws a warning.
Merged merge_copy(const Project& project, const ProjectRequest& request, const Nodes& sent, const Nodes& returned,
                  const std::set<std::string>& earlier, Workspace& workspace);

} // namespace tabook
