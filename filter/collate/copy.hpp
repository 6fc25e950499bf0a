// A book's text as a word processor has it: paragraphs of letters. What was sent to a copy editor, what has come back
// and what the source says today are all brought into this form, to be compared.
#pragma once

#include "filter/model/tree.hpp"

#include <span>

namespace tabook::collate {

/// A set of Styles.
using Emphasis = unsigned;
constexpr Emphasis bit_for(Style style) { return 1U << static_cast<unsigned>(style); }

/// What is no text counts as one letter, whose code no text can hold.
enum Mark : char32_t {
    line_break = 1,
    picture,
    note,
    // These end a paragraph, and say what kind it is.
    plain_end = 16,
    item_end,
    quote_end,
    heading_end,
    boundary, // an empty paragraph, which closes a cell, a note or a picture's description
};

/// The bookmark of a chapter's heading begins so.
constexpr std::string_view chapter_bookmark = "tabook_part_";

struct CopyParagraph {
    struct Stretch {
        Text text;
        Emphasis emphasis = 0;
        bool linked = false;
    };
    struct Comment {
        std::size_t after = 0; // so many letters
        std::string text{};
    };
    Mark end = plain_end;
    Place place{}; // if it is a block of its own in the source
    std::vector<Stretch> stretches{};
    std::vector<Comment> comments{};
    std::string bookmark{};
};
using Copy = std::vector<CopyParagraph>;

/// White space is one space, and no paragraph is empty. Notes and pictures' descriptions follow all else.
Copy copy_of(std::span<const Node* const> blocks);

struct Letter {
    char32_t code = 0;
    Emphasis emphasis = 0;
    Place place{}; // nowhere for what tabook has worded
    std::size_t paragraph = 0;
    bool linked = false;
    bool in_html = false;

    [[nodiscard]] bool is_end() const { return code >= plain_end && code <= boundary; }
    [[nodiscard]] bool is_mark() const { return code < ' '; }
    [[nodiscard]] bool is_space() const { return code == ' '; }
};
using Letters = std::vector<Letter>;

/// Of the paragraphs [from, to), each with its end.
Letters letters_in(const Copy& copy, std::size_t from, std::size_t to);

enum class Likeness {
    exact,
    as_typed,    // but for the apostrophes and no-break spaces that tabook sets by itself
    any_numbers, // as sections may have been numbered anew
};
/// The same for texts that are so alike, in letters and in emphasis.
std::string key_of(std::span<const Letter> letters, Likeness likeness);
std::string key_of(const CopyParagraph& paragraph, Likeness likeness);

} // namespace tabook::collate
