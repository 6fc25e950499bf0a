#include "importers/twine/constants.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

namespace tabook::twine {
namespace {

void fold_comparison(Expression& test) {
    Expression& left = test.parts[0];
    const Expression& right = test.parts[1];
    const bool orders = test.name != "=" && test.name != "!=";
    if (left.op == right.op && (left.op == Op::number || (left.op == Op::truth && !orders))) {
        test = truth(compares(left.value, test.name, right.value));
    } else if (left.op == Op::text && right.op == Op::text && !orders) {
        test = truth((left.name == right.name) == (test.name == "="));
    } else if (left.op == Op::arithmetic && left.name != "*" && left.parts[0].op == Op::die &&
               left.parts[1].op == Op::number && right.op == Op::number) {
        // A reader compares the die itself.
        const long long mark = right.value + (left.name == "+" ? -1 : 1) * left.parts[1].value;
        if (std::abs(mark) <= limits::rule_number)
            test = combined(Op::comparison, test.name, left.parts[0], number(mark));
    }
}

void fold(Expression& expression) {
    for (Expression& part : expression.parts) fold(part);
    const std::vector<Expression>& parts = expression.parts;
    if (expression.op == Op::comparison)
        fold_comparison(expression);
    else if (expression.op == Op::negation && parts[0].op == Op::truth)
        expression = truth(parts[0].value == 0);
    else if (expression.op == Op::logic && parts[0].op == Op::truth && parts[1].op == Op::truth)
        expression =
            truth(expression.name == "or" ? parts[0].value + parts[1].value > 0 : parts[0].value + parts[1].value > 1);
}

/// The words of `"You have " + $gold + " coins"`, as far as they hold no markup.
Pieces words_in(const Expression& sum, Emphasis emphasis) {
    if (sum.op == Op::text && sum.name.find_first_of("<>[]$") == npos)
        return just({.text = sum.name, .emphasis = emphasis});
    if (sum.op != Op::arithmetic || sum.name != "+") return {};
    Pieces words = words_in(sum.parts[0], emphasis);
    append_pieces(words, words_in(sum.parts[1], emphasis));
    return words;
}

void fold_branches(Piece branches, Pieces& out) {
    Pieces unread;
    bool settled = false;
    for (Piece& arm : std::exchange(branches.body, {})) {
        const bool never = arm.value.op == Op::truth && arm.value.value == 0;
        const bool always = arm.value.op == Op::truth && !never;
        (settled || never ? unread : branches.body).push_back(std::move(arm));
        settled = settled || always;
    }
    if (!branches.body.empty() && branches.body[0].value.op == Op::truth)
        append_pieces(out, std::move(branches.body[0].body));
    else if (!branches.body.empty())
        out.push_back(std::move(branches));
    if (!unread.empty()) out.push_back(as_comment(unread));
}

} // namespace

void fold_constants(Pieces& pieces) {
    for (Piece& piece : std::exchange(pieces, {})) {
        fold(piece.value);
        fold_constants(piece.label);
        fold_constants(piece.body);
        if (piece.kind == Kind::print) piece.body = words_in(piece.value, piece.emphasis);
        if (piece.kind == Kind::print && piece.value.op == Op::number)
            pieces.push_back({.text = cat(piece.value.value), .emphasis = piece.emphasis});
        else if (piece.kind == Kind::print && piece.value.op == Op::text && !piece.body.empty())
            append_pieces(pieces, std::move(piece.body));
        else if (piece.kind == Kind::branches)
            fold_branches(std::move(piece), pieces);
        else
            pieces.push_back(std::move(piece));
    }
}

} // namespace tabook::twine
