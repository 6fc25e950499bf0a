// Fonts such as Wingdings, which draw signs in the places of letters.
#pragma once

#include <string_view>

namespace tabook {

bool is_sign_font(std::string_view font);
/// The character that looks as this one does in such a font; 0 if that is not known.
char32_t sign_in_font(std::string_view font, char32_t code);

} // namespace tabook
