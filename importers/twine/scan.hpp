// Finds the strings, brackets and names in a story's code, without understanding it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabook::twine {

/// The letters, digits and `_` that `text` begins with, and any of the signs in `more`.
std::string_view name_at(std::string_view text, std::string_view more = "");
/// Where the string that opens at `at` closes; `at` if none opens there, and `npos` if it never closes.
std::size_t string_end(std::string_view text, std::size_t at);
/// Parted by the `separators` that stand outside strings and brackets.
std::vector<std::string_view> split_code(std::string_view code, std::string_view separators);
/// What a string in quotes says; nothing if the code is anything else.
std::optional<std::string> string_in(std::string_view code);
/// The same, or else the code as it stands.
std::string unquoted(std::string_view code);
/// What all the strings in the code say.
std::vector<std::string> strings_in(std::string_view code);
/// Whether the code is written as `[[...]]`.
constexpr bool is_written_link(std::string_view code) {
    return code.size() > 4 && code.starts_with("[[") && code.ends_with("]]");
}

/// Whether these declarations of CSS keep a reader from seeing the text.
bool style_hides(std::string_view declarations);
/// The classes and ids, as `.name` and `#name`, of the elements that a style sheet hides.
std::vector<std::string> hidden_by(std::string_view css);

} // namespace tabook::twine
