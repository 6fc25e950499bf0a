// What headings are called.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

/// Letters of any script, digits, `_` and `-`, with a lower-case letter and no capital.
bool is_bare_name(std::string_view text);
/// Nothing but digits, and not zero.
bool is_pin(std::string_view text);
/// The anchor that GitHub gives a heading.
std::string github_anchor(std::string_view title);
/// The text of inlines as a name: with the hyphens back that smart punctuation made dashes of.
std::string name_in(const Nodes& inlines);

} // namespace tabook
