// Markup that is well formed, but will not do what its author means. Each check changes nothing.
#pragma once

#include "filter/draft/book.hpp"
#include "filter/resolve/options.hpp"

namespace tabook::draft {

/// Looks at the pictures that are children of `parent`.
void check_plates(const Node& parent, Diagnostics& diagnostics);
void check_subheading(const Node& heading, bool before_text, const ReadOptions& options, Diagnostics& diagnostics);
/// `is_linked` says that a section links to it.
void check_matter(const Matter& matter, const Book& book, bool is_linked, Diagnostics& diagnostics);
void check_salts(const Book& book, Diagnostics& diagnostics);

} // namespace tabook::draft
