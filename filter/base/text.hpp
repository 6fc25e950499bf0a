// Small helpers for UTF-8 strings.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabook {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view no_break_space = "\u00a0";

void append_part(std::string& out, std::string_view part);
void append_part(std::string& out, char part);
template <std::integral Number> void append_part(std::string& out, Number part) {
    append_part(out, std::to_string(part));
}

/// Appends strings, characters and whole numbers to `out`.
template <class... Parts> void append(std::string& out, const Parts&... parts) { (append_part(out, parts), ...); }

template <class... Parts> std::string cat(const Parts&... parts) {
    std::string out;
    append(out, parts...);
    return out;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_alpha(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
/// Whether a byte of UTF-8 goes on with a character.
constexpr bool is_trail_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }
constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

constexpr std::string_view byte_order_mark = "\uFEFF";
constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// Where `part`, which is a view into `text`, begins in it.
constexpr std::size_t offset_within(std::string_view text, std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
}

/// A string's bytes as C libraries take them.
inline const unsigned char* bytes_in(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}
inline unsigned char* bytes_out(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

/// Whether `word` is one of the space-separated `words`.
bool among(std::string_view word, std::string_view words);

/// Strips white space, no-break spaces included.
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string ascii_lower(std::string_view text);
std::string percent_decode(std::string_view text);
/// `text` as it may stand in HTML, between tags or in an attribute.
std::string escape_html(std::string_view text);

/// In quotation marks, and cut short if it is long.
std::string quote(std::string_view text);

/// "1 section", "1,200 sections".
std::string count_of(std::size_t count, std::string_view noun);
/// A number with at most `places` decimals, whatever the locale.
std::string decimal(double value, int places = 2);
std::optional<long long> parse_integer(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

} // namespace tabook
