#include "importers/twine/piece.hpp"

#include "filter/base/text.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {

Pieces just(Piece piece) {
    Pieces pieces;
    pieces.push_back(std::move(piece));
    return pieces;
}

void append_pieces(Pieces& pieces, Pieces more) { std::ranges::move(more, std::back_inserter(pieces)); }

Piece go_to(std::string passage) { return {.kind = Kind::go, .value = {Op::text, std::move(passage)}}; }

Piece click_on(Pieces label, Pieces body) {
    return {.kind = Kind::click, .label = std::move(label), .body = std::move(body)};
}

Piece arm_of(Expression condition, Pieces body) {
    return {.kind = Kind::arm, .value = std::move(condition), .body = std::move(body)};
}

Piece branches_of(Piece arm) { return {.kind = Kind::branches, .body = just(std::move(arm))}; }

Piece setting(std::string variable, Expression value) {
    return {.kind = Kind::set, .name = std::move(variable), .value = std::move(value)};
}

std::size_t height_of(const Pieces& pieces) {
    std::size_t height = 0;
    for (const Piece& piece : pieces)
        height = std::max(height, (piece.kind == Kind::arm ? 0 : 1) + height_of(piece.body));
    return height;
}

bool has_words(const Pieces& pieces) {
    return std::ranges::any_of(pieces, [](const Piece& piece) {
        const bool shows = piece.kind == Kind::text || piece.kind == Kind::code || piece.kind == Kind::code_block;
        return (shows && !trim(piece.text).empty()) || piece.kind == Kind::image || has_words(piece.label) ||
               (piece.kind != Kind::hidden && has_words(piece.body));
    });
}

bool always_leaves(const Pieces& pieces) {
    return std::ranges::any_of(pieces, [](const Piece& piece) {
        if (piece.kind != Kind::branches) return piece.kind == Kind::go;
        return piece.body.back().value.op == Op::truth && piece.body.back().value.value == 1 &&
               std::ranges::all_of(piece.body, [](const Piece& arm) { return always_leaves(arm.body); });
    });
}

std::size_t most_departures(const Pieces& pieces) {
    std::size_t sum = 0;
    for (const Piece& piece : pieces) {
        std::size_t most = piece.kind == Kind::go ? 1 : piece.kind == Kind::unknown ? most_departures(piece.body) : 0;
        if (piece.kind == Kind::branches)
            for (const Piece& arm : piece.body) most = std::max(most, most_departures(arm.body));
        sum += most;
    }
    return sum;
}

Piece as_comment(const Pieces& pieces) {
    Piece comment{Kind::comment};
    for (const Piece& piece : pieces) {
        const bool quotes_all =
            piece.kind == Kind::hidden || (piece.kind == Kind::click && is_written_link(piece.text));
        append(comment.text, piece.kind != Kind::branches ? piece.text : "", piece.kind == Kind::text ? "" : " ");
        if (!quotes_all) append(comment.text, as_comment(piece.label).text, as_comment(piece.body).text);
    }
    return comment;
}

void silence(Pieces& pieces) {
    Pieces unseen;
    const auto add_comment = [&] {
        Piece comment = as_comment(std::exchange(unseen, {}));
        if (!trim(comment.text).empty()) pieces.push_back(std::move(comment));
    };
    for (Piece& piece : std::exchange(pieces, {})) {
        if (piece.is_prose() || piece.kind == Kind::click) {
            unseen.push_back(std::move(piece));
            continue;
        }
        add_comment();
        if (piece.kind == Kind::print) piece.kind = Kind::unknown; // so that it gives no words later
        if (!piece.elsewhere) silence(piece.body);
        pieces.push_back(std::move(piece));
    }
    add_comment();
}

} // namespace tabook::twine
