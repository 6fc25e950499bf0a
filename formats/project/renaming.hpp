// Renames something in all of a book's files, and proves that readers will see no difference.
#pragma once

#include "filter/revise/rename.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// `project` was loaded by `request`, and has no errors. Throws a Refusal if the book would not read the same.
FileChanges renamed_files(const Project& project, const ProjectRequest& request, const Sources& sources,
                          const Renaming& renaming);

} // namespace tabook
