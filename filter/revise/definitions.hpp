// Edits of the places where names are defined: a section's heading, and an entry of the sheet.
#pragma once

#include "filter/base/edit.hpp"
#include "filter/model/book.hpp"

namespace tabook {

/// Adds attributes, such as `was=well`, to a heading. It gets braces if it has none.
Replacement with_attributes(const Passage& passage, const std::string& attributes, const Sources& sources);

/// Adds keys to the entry of the sheet whose own key is written at `key`, in whatever form YAML lets it stand. The
/// values are YAML. Nothing if there is no such entry.
Edit with_keys(const YamlEntry& sheet, Place key, const Pairs& keys, const Sources& sources);

/// With `keeps_first`, the old name becomes its `was`, unless it has one.
Edit renamed_heading(const Book& book, const Section& section, const std::string& name, bool keeps_first,
                     const Sources& sources);
/// Likewise. An entry that readers knew by its key gets that as its `name`.
Edit renamed_entry(const YamlEntry& sheet, Place key, const std::string& name, bool keeps_first,
                   const Sources& sources);

} // namespace tabook
