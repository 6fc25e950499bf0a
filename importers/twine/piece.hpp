// A passage as a tree of pieces, which mean the same whatever the story's format.
#pragma once

#include "importers/twine/draft.hpp"
#include "importers/twine/expression.hpp"

namespace tabook::twine {

struct Piece;
using Pieces = std::vector<Piece>;

struct Piece {
    enum class Kind {
        text,
        code,
        code_block,
        line_end,   // only in the source, unless a blank line follows
        line_break, // for the reader too
        scene_break,
        marker,   // begins a line
        cell,     // begins one of a table
        image,    // `name` is its path, and `label` its description
        web_link, // `name` is its address
        comment,  // words that Twine never shows

        print,    // shows `value`
        set,      // gives the variable `name` the `value`
        branches, // its `body` has arms, of which the first that holds is read
        arm,      // `value` is its condition; that of an `else` is true
        click,    // shows its `label`, and runs its `body` when that is clicked. A link is one whose body has a `go`.
        go,       // to the passage `value`
        include,  // the passage `value`; or the widget `name`, with the `parts` of `value` as its arguments
        silent,   // runs its `body`, and shows nothing of it
        unknown,  // `value` is its code. Nobody knows whether or when its `body` is read, so the book shows it to all.
        hidden,   // likewise, but the book keeps it from its readers

        echo,  // the `label` of a click that has moved to the section's foot
        latch, // notes that the reader came past here, as the number `level`; `label` is the choice that this opens
    };
    Kind kind = Kind::text;
    std::string text{};  // or what it was read from
    std::string macro{}; // as the author knows it, if it is one: "(else-if:)", "<<if>>", "$gold"
    std::string name{};
    std::string loss{}; // what the author must be warned of; it follows the passage's name
    Expression value{};
    Pieces label{};
    Pieces body{};
    Emphasis emphasis = 0;
    Draft::Marker marker = Draft::Marker::none;
    int level = 0;          // of a heading
    bool offers = false;    // a click that stays in its passage, as the survey has found
    bool often = false;     // a click that can be repeated
    bool undoes = false;    // a `go` that takes back the last move
    bool elsewhere = false; // an unknown whose body shows in another place, so also from within what is silent
    bool stops = false;     // an unknown after which the rest of the passage may not run
    std::size_t serial = 0; // counts the story's macros from 1
    std::size_t fact = 0;   // in the survey, that it can be translated

    [[nodiscard]] bool is_prose() const { return kind <= Kind::comment; }
};
using Kind = Piece::Kind;

/// How deep hooks, macros and included passages may nest. Each can become a div, and lists stand within those.
constexpr std::size_t deepest_nesting = 50;

/// Stands for the variable that says whether a <<choice>> has been taken in the passage that is shown.
constexpr std::string_view choice_mark = "#choice";

/// Calls `visit` on each piece, parents first.
template <class Tree, class Visit> void each_piece(Tree& pieces, Visit&& visit) {
    for (auto& piece : pieces) {
        visit(piece);
        each_piece(piece.label, visit);
        each_piece(piece.body, visit);
    }
}

Pieces just(Piece piece);
void append_pieces(Pieces& pieces, Pieces more);
Piece go_to(std::string passage);
Piece click_on(Pieces label, Pieces body);
Piece arm_of(Expression condition, Pieces body);
/// Branches that have only this arm.
Piece branches_of(Piece arm);
Piece setting(std::string variable, Expression value);

/// How deep they nest.
std::size_t height_of(const Pieces& pieces);
bool has_words(const Pieces& pieces);
/// Whether a reader who runs these is sure to be sent to another passage.
bool always_leaves(const Pieces& pieces);
/// The most `go`s that one reading of these can come to, without a click.
std::size_t most_departures(const Pieces& pieces);
/// One comment with all their words and code.
Piece as_comment(const Pieces& pieces);
/// Makes comments of all that they would show, and leaves what they do.
void silence(Pieces& pieces);

} // namespace tabook::twine
