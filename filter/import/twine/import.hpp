// A Twine story as a tabook source.
#pragma once

#include "filter/import/twine/story.hpp"

namespace tabook {

/// Images are looked for in `folder`, where the source is to be saved.
std::string story_markdown(Story story, const fs::path& folder, Diagnostics& diagnostics);

} // namespace tabook
