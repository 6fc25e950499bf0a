// Markdown to a document tree, by cmark. No cmark type leaves this file's source.
#pragma once

#include "filter/markdown/prescan.hpp"

#include <array>

namespace tabook {

/// What straight quotation marks become: double opening and closing, then single.
using Quotes = std::array<std::string, 4>;
inline const Quotes english_quotes{"“", "”", "‘", "’"};

/// The blocks of one file. Its HTML is still raw, and its brackets and divs are not yet paired.
Nodes parse_markdown(const Prepared& prepared, const Quotes& quotes, Budget& budget, Diagnostics& diagnostics);

} // namespace tabook
