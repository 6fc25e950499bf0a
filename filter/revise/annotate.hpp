// Puts what others have said of a book into its source, as comments.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// `<!-- text -->` on one line. Nothing in the text can end the comment, or open another.
std::string as_comment(std::string_view text);

/// The empty place at which a passage's heading ends; nowhere if it has no heading.
Place end_of_heading(const Passage& passage, const Sources& sources);

/// Inserts a comment right after a stretch of prose.
Replacement comment_after(Place prose, std::string_view text, const Sources& sources);

} // namespace tabook
