// Encodings and line ends are dealt with here, once: all later code sees composed UTF-8 with "\n".
#pragma once

#include "filter/base/diagnostic.hpp"

namespace tabook {

/// Throws a Failure unless an encoding has this name.
void require_encoding(const std::string& name);

/// Decodes a file's bytes and adds it to `sources`. Returns its whole text's place. `encoding` is that of a file that
/// is not UTF-8 and has no byte order mark; without it, such a file is read as Windows-1252, with a warning.
/// Throws a Refusal for a file that is too long, is not text, or mixes encodings.
Place add_source(Sources& sources, const fs::path& path, std::string_view bytes, Diagnostics& diagnostics,
                 const std::string& encoding = "");

/// Reads a file, or the unsaved text that lies over it, and adds it.
Place load_source(Sources& sources, const fs::path& path, Diagnostics& diagnostics, const std::string& encoding = "");

} // namespace tabook
