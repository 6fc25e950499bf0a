// A manuscript with typed numbers as a book: from Word, LibreOffice, an EPUB, web pages, plain text or Markdown.
#pragma once

#include "importers/typed/reading/typescript.hpp"

namespace tabook {

/// Whether the bytes are of some kind of document, and not text.
bool is_document(std::string_view bytes);
/// Throws a Refusal that says what it is, if it cannot be read. Its pictures are to go into `folder`.
Typescript read_document(std::string_view bytes, const std::string& name, const std::string& folder,
                         Diagnostics& diagnostics);

/// Whether a file is HTML, but no story of Twine's.
bool is_web_page(const fs::path& file, std::string_view bytes);
/// Each page's path and its bytes. `encoding` is that of those that are not UTF-8, if the author has named one.
Typescript read_site(const Pairs& pages, const std::string& folder, const std::string& encoding,
                     Diagnostics& diagnostics);

/// With `pinned`, the old numbers stand in the headings, for a book that can have no lock.
Imported import_typescript(Typescript script, bool pinned, Diagnostics& diagnostics);

} // namespace tabook
