// Code points, normal forms and letter case, by ICU.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tabook {

constexpr char32_t replacement_character = 0xFFFD;

/// Reads the code point at `at` and moves past it. A broken sequence gives U+FFFD.
char32_t next_code_point(std::string_view text, std::size_t& at);
/// 0 for an empty text.
char32_t last_code_point(std::string_view text);
std::u32string code_points(std::string_view text);
std::string utf8(char32_t c);
std::string utf8(std::u32string_view text);
/// The offset of the first broken sequence, or npos.
std::size_t find_invalid_utf8(std::string_view text);

std::string nfc(std::string_view text);
std::string nfd(std::string_view text);
std::string nfkc(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// The letters and digits of a text, in lower case.
std::u32string letters_of(std::string_view text);

/// Whether composing may join it to what stands before it.
bool composes_backwards(char32_t c);
bool is_letter(char32_t c);
bool is_mark(char32_t c);
bool is_number(char32_t c);
bool is_punctuation(char32_t c);
/// Chinese, Japanese and Korean characters, with their punctuation.
bool is_east_asian(char32_t c);
bool is_capital(char32_t c);
bool is_small_letter(char32_t c);
inline bool is_one_of(char32_t c, std::u32string_view signs) { return signs.find(c) != signs.npos; }
/// A letter, a mark or a digit.
bool is_word_character(char32_t c);
/// One of those, `_` or `-`.
bool is_name_character(char32_t c);

} // namespace tabook
