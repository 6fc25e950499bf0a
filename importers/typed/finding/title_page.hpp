// A book's title, author and language, from its first lines and from what its file says of itself.
#pragma once

#include "importers/imported.hpp"

namespace tabook {

/// The lines that become settings go from the `front` matter. What a reader sees comes before the `properties`, which
/// may be left over from another text.
void take_title_and_author(Nodes& front, const Pairs& properties, Imported& made, Diagnostics& diagnostics);
/// `spoken` is the language of the phrases that send readers on, if there are any.
void take_language(const std::string& spoken, const Pairs& properties, Imported& made);

} // namespace tabook
