// Plain text, and Markdown whose numbers are typed. Magebook's is such Markdown.
#pragma once

#include "importers/typed/typescript.hpp"

namespace tabook {

Typescript read_plain_text(std::string_view text);
Typescript read_typed_markdown(const Sources& sources, Place whole, Diagnostics& diagnostics);

} // namespace tabook
