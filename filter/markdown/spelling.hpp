// Patches that need no knowledge of a text's blocks: they mend what was typed as meant, but would not be read so.
#pragma once

#include "filter/markdown/edits.hpp"

namespace tabook::draft {

/// A word processor's no-break spaces beside markers, the bar in `[[Go in|cave]]`, and emphasis in Chinese and
/// Japanese.
Patches spelling_edits(std::string_view source);
/// Raw HTML with the entities of HTML5 as numbers, as libxml2 knows only the older ones.
std::string with_numeric_entities(std::string_view html);

} // namespace tabook::draft
