// HTML's tags and character references, one at a time. A passage mixes them with macros, so no HTML parser can have it
// whole.
#pragma once

#include "filter/base/attributes.hpp"

namespace tabook::twine {

/// One that is not known stays as it is written.
std::string without_entities(std::string_view html);
/// Up to and with the `>` that stands in no attribute's value; 0 if there is none.
std::size_t tag_length(std::string_view text);
/// Their names are in lower case.
Pairs attributes_of_tag(std::string_view tag);
/// Empty if there is no such attribute.
std::string value_in(const Pairs& attributes, std::string_view name);

} // namespace tabook::twine
