// The copies that go to a copy editor: what is kept of each in `.tabook/` beside the book, and merging one back.
//
// `BOOK.ID.docx` is the file that was sent. `BOOK.ID.merged` has a line for each merge of it: a digest of the book as
// it was before, and the keys of the changes and comments that were taken in.
#pragma once

#include "cli/commands/options.hpp"
#include "cli/output/report.hpp"
#include "formats/project/project.hpp"

namespace tabook {

/// The copy, and then the file that is kept of it, named by its path.
Files copy_for_editor(const Job& job, const Options& options, Report& report);

void merge_edited_copy(const Project& project, const fs::path& file, const Options& book, Workspace& workspace,
                       Report& report);

} // namespace tabook
