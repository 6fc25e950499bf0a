// Plain text, and Markdown whose numbers are typed. Magebook's is such Markdown.
#pragma once

#include "importers/typed/reading/typescript.hpp"

namespace tabook {

/// By its name, or by its headings and links.
bool is_markdown(const fs::path& file, std::string_view text);
/// Its pictures are to go into `folder`.
Typescript read_typed_markdown(const Sources& sources, Place whole, Diagnostics& diagnostics,
                               const std::string& folder = "pictures");
/// The text may be as it was saved, with the form feeds that end a PDF's pages.
Typescript read_plain_text(std::string_view text);

} // namespace tabook
