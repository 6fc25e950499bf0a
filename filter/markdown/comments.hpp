// Finds the comments of a source, which are never published.
// cmark's extensions are not asked about a `<`, and its own comments may hold no `--` and, in a paragraph, no blank
// line. So each `<!--` is marked, cmark reads the text, and those that it has not put into code open comments.
#pragma once

#include "filter/markdown/edits.hpp"

namespace tabook::draft {

/// Each from its `<!--` to its `-->`, or to the end.
using Comments = std::vector<std::string_view>;

/// `edits` are the others that the source is read with.
Comments find_comments(std::string_view source, const Patches& edits);
/// Adds the edits that take comments out. A line that held nothing else still ends a paragraph.
void cut_comments(std::string_view source, const Comments& comments, Patches& edits);

} // namespace tabook::draft
