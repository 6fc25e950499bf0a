// The Language Server Protocol's way to name files and places. Nothing else in tabook counts in UTF-16.
#pragma once

#include "filter/base/edit.hpp"

#include <nlohmann/json.hpp>

namespace tabook::lsp {

using Json = nlohmann::json;

/// Whatever bytes its texts hold.
std::string text_of(const Json& message);

std::string uri_of(const fs::path& path);
/// Empty for a document that is no file.
fs::path path_of(std::string_view uri);

/// The offset of a position in a text as the client has it. One beyond its line or the text is at the end of that.
std::size_t offset_in(std::string_view text, const Json& position);
/// The empty place at a position in a source.
Place place_at(const Sources& sources, std::uint32_t file, const Json& position);

Json range_of(const Sources& sources, Place place);
/// A file's changed lines, as TextEdits.
Json text_edits(const FileChange& change);

} // namespace tabook::lsp
