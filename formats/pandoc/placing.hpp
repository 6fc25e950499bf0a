// Pandoc's writers know nothing of a picture's `span` and `wrap`, so the filter says them in HTML's or LaTeX's terms.
#pragma once

#include "filter/pandoc/document.hpp"

namespace tabook {

/// Rewrites the pictures among blocks. Returns whether any asks to be wrapped. Other formats keep the attributes.
bool place_pictures_for(std::string_view format, draft::Json& blocks);
/// Has LaTeX load what wraps pictures.
void load_wrapfig(draft::Json& meta);

} // namespace tabook
