// What a typist shows by looks alone, with no style to say it.
#pragma once

#include "importers/typed/reading/typescript.hpp"

#include <span>

namespace tabook {

/// Makes a heading of each short line in bold or capitals above a paragraph, unless the blocks have real headings.
void find_headings(std::span<TypedBlock> blocks);
/// Makes a scene break of each line of asterisks. The comments and bookmarks on that line become its children.
void find_scene_breaks(std::span<TypedBlock> blocks);

} // namespace tabook
