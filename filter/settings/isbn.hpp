// International Standard Book Numbers, of ten or thirteen digits, with or without hyphens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tabook {

/// Without "ISBN" or "urn:isbn:" before it.
std::string_view without_isbn_label(std::string_view text);
/// What its last character must be. Nothing if it has not the shape of an ISBN.
std::optional<char> isbn_check_digit(std::string_view isbn);
bool is_isbn(std::string_view isbn);
/// The thirteen digits of a sound one, as a barcode has them.
std::string ean_of(std::string_view isbn);

} // namespace tabook
