// What a copy editor has done to the text that was sent, laid on the text that the author has today.
#pragma once

#include "filter/collate/copy.hpp"

namespace tabook::collate {

/// Today's letters [from, to) give way to others.
struct Piece {
    std::size_t from = 0;
    std::size_t to = 0;
    Letters letters{};
};

/// Changed words that stand together, and are made or refused together; or a comment.
struct Correction {
    enum class Obstacle {
        none,
        conflict, // the author has changed the same words
        worded,   // it touches what tabook has worded
        shape,    // it makes or unmakes a heading, a table, a note or the like
        meaning,  // the source would then say something else, or play otherwise
    };
    std::vector<Piece> pieces{}; // none for a comment
    std::size_t end = 0;         // among today's letters
    std::string before{};        // with a word on either side
    std::string after{};         // or the comment's text
    std::string key{};           // the same in every merge of this change to this copy
    Obstacle obstacle = Obstacle::none;
    bool cautious = false; // it is to be written in the surest way, not the plainest
    Place place{};         // once it is written

    [[nodiscard]] bool is_comment() const { return pieces.empty(); }
    /// Of a change: `"teh night" was changed to "the night"`.
    [[nodiscard]] std::string description() const;
    [[nodiscard]] bool is_made() const { return !is_comment() && obstacle == Obstacle::none; }
};

/// Today's paragraphs [from, to), with the corrections in them.
struct Region {
    std::size_t from = 0;
    std::size_t to = 0;
    Letters letters{};
    std::vector<Correction> corrections{};
};
using Regions = std::vector<Region>;

/// Those that the author has made too are left out.
Regions corrections_to(const Copy& sent, const Copy& returned, const Copy& today);

} // namespace tabook::collate
