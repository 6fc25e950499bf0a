// Which settings a translation takes from its original, and which are its own.
#pragma once

#include "filter/settings/settings.hpp"

namespace tabook {

enum class Heritage {
    shared,     // always the original's, as the numbers follow from it
    inherited,  // the original's, unless the translation sets it
    translated, // words that the translation must give if the original does
    own,        // never the original's
};

Heritage heritage_of(std::string_view key);

/// The flags that mean the same to a book in any language.
std::vector<Assignment> flags_for_all_languages(std::vector<Assignment> flags);

/// A translation's settings, from both front matters. Each has been read by itself before, so only what concerns the
/// two together is reported.
Settings inherit_settings(const std::vector<Assignment>& original, const std::vector<Assignment>& own,
                          const std::vector<Assignment>& flags, const Sources& sources, Diagnostics& diagnostics);

} // namespace tabook
