// Keeps a book's `secret` out of its editions where the line is mistyped, indented, or outside the front matter.
#pragma once

#include "filter/settings/front_matter.hpp"

namespace tabook {

/// `whole` is a source, and `front` what was read of its front matter. Throws a Refusal if a secret would be published.
void check_secret_lines(const Sources& sources, Place whole, const FrontMatter& front, Diagnostics& diagnostics);

} // namespace tabook
