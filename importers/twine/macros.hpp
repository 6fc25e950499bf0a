// The code in a Twine passage, as it is written.
#pragma once

#include "importers/twine/story.hpp"

namespace tabook {

struct Macro {
    std::string_view text{};
    std::string word{};  // its name in lower case, without hyphens: "elseif", "linkgoto"; empty for a variable
    std::string label{}; // for the author: "(else-if:)", "<<if>>", "$gold"
    std::string_view arguments{};
};

/// A macro's name as `Macro::word` has it.
std::string word_of(std::string_view name);
/// The macro or variable that `text` begins with, if any.
std::optional<Macro> macro_at(std::string_view text, StoryFormat format);
/// Parted by the `separators` that stand outside strings and brackets.
std::vector<std::string_view> split_code(std::string_view code, std::string_view separators);
/// What a string in quotes says; nothing if the code is anything else.
std::optional<std::string> string_in(std::string_view code);
/// The same, or else the code as it stands.
std::string unquoted(std::string_view code);
/// Whether the code is written as `[[...]]`.
constexpr bool is_written_link(std::string_view code) { return code.starts_with("[[") && code.ends_with("]]"); }
/// Of the Harlowe hook `[...]` that the text begins with; 0 if there is none.
std::size_t hook_length(std::string_view text);

/// One arm of a SugarCube macro such as <<if>>.
struct Arm {
    Macro macro;
    std::string_view body;
};
/// `text` follows the macro, and loses all up to its closing tag. Nothing if it has none.
std::vector<Arm> take_arms(const Macro& macro, std::string_view& text);

} // namespace tabook
