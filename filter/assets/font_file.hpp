// Fonts that a book brings along as files.
#pragma once

#include "filter/model/asset.hpp"

#include <vector>

namespace tabook {

/// Whether a setting's value names a file rather than an installed family.
bool names_font_file(std::string_view value);
/// Why it cannot go into an edition, completing the sentence "FILE ..."; empty if it can.
std::string font_fault(std::string_view bytes);
/// The file beside a regular font that has its bold (1), italic (2) or bold italic (3), by its name; or an empty path.
fs::path font_sibling(const fs::path& regular, std::size_t style);

} // namespace tabook
