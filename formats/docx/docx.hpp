// The copy editor's Word file.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// A copy says which it is in a property of this name, and in a bookmark of this name followed by its id.
constexpr std::string_view copy_mark = "tabook_copy_";

/// The file's name is its id, which follows from its text.
File make_docx(const Job& job);

} // namespace tabook
