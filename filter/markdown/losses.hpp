// Compares a text with cmark's reading of it, and reports the lines that vanish or swallow others.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/markdown/parse.hpp"

#include <set>

namespace tabook::draft {

using Names = std::set<std::string, std::less<>>;

/// Adds the text and the id of each heading, in lower case.
void add_heading_names(const Parse& parse, Names& names);
/// The edits that keep a line such as `[cave]: Run` from being read as the definition of a link.
Patches kept_definitions(const Parse& parse, const Names& names);

/// What follows the colon of each link's definition, by its `label_key`.
using Destinations = std::map<std::string, std::string_view>;
Destinations link_destinations(const Parse& parse);

/// Definitions and footnotes that nothing uses, fences that are not closed, and Pandoc's own syntax.
void report_losses(const Parse& parse, Diagnostics& diagnostics);
void report_unclosed(std::string_view comment, Place place, Diagnostics& diagnostics);

} // namespace tabook::draft
