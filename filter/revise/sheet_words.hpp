// The sheet of a translation: the original's, with the translation's words laid over it.
#pragma once

#include "filter/revise/words.hpp"

namespace tabook {

/// The names, each `say`, and what rules have in quotation marks. In an original, a key may serve as a name.
std::vector<Phrase> words_on_sheet(const YamlEntry& sheet, bool is_original, const Sources& sources);

/// The setting `sheet` as YAML, with only what holds words.
std::string sheet_to_translate(const YamlEntry& sheet, const Sources& sources);

/// Warns of words that `own` does not give, and of all else in it that is not as in the original. `place` is where to
/// say so if it has nothing nearer.
YamlEntry translated_sheet(const YamlEntry& original, const YamlEntry& own, Place place, const Sources& sources,
                           Diagnostics& diagnostics);

} // namespace tabook
