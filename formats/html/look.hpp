// The settings of the book's look, as style for the site, the EPUB and the printable HTML.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// Empty for a book that has none of it. Its files are markers, for `Theme::style_sheet`.
std::string look_style(const Job& job, Edition edition);
/// The typeface that a setting names, as CSS calls it.
std::string css_family(const Book& book, const std::string& font);
/// `text` as a CSS string that can end neither itself nor its style element.
std::string css_string(std::string_view text);

} // namespace tabook
