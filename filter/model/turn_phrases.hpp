// The words with which gamebooks send a reader to a number, in each language that tabook words.
#pragma once

#include <optional>
#include <string_view>

namespace tabook {

struct Turn {
    std::size_t start = 0;      // of the phrase
    bool names_section = false; // as "turn to section" does, so that the number can be nothing else
    std::string_view language = "en";
};

/// The phrase such as "turn immediately to" that `text` ends with, if any.
std::optional<Turn> turn_before(std::string_view text);
/// "Section", "Abschnitt", "§" and the like, in any letter case.
bool is_word_for_section(std::string_view word);
/// The number of a heading such as "12." or "Section 12"; else 0.
int number_in_heading(std::string_view text);
/// Whether a number that this text follows stands by itself, as the "3" of "3 points" or "3.5" does not.
bool ends_number(std::string_view text);

} // namespace tabook
