// A Twine story as a book.
#pragma once

#include "importers/imported.hpp"
#include "importers/twine/story.hpp"

namespace tabook {

/// Images are looked for in `folder`, where the source is to be saved.
Imported import_story(Story story, const fs::path& folder, Diagnostics& diagnostics);

} // namespace tabook
