// Quotation marks.
#pragma once

#include <array>
#include <string>

namespace tabook {

/// What straight quotation marks become: double opening and closing, then single.
using Quotes = std::array<std::string, 4>;
inline const Quotes english_quotes{"“", "”", "‘", "’"};

} // namespace tabook
