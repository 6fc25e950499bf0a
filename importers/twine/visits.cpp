#include "importers/twine/visits.hpp"

namespace tabook::twine {
namespace {

// No story's own variable has a space in its name.
Expression seen_mark(const std::string& passage) { return {Op::variable, "seen " + passage}; }
Expression visit_count(const std::string& passage) { return {Op::variable, "visits to " + passage}; }

bool counts_visits(const Expression& expression) {
    return expression.op == Op::visits || expression.op == Op::earlier_visits;
}

} // namespace

/// What a comparison of visits with a number comes to, if it only tells the fewest from more; else unknown.
Expression Visits::threshold(const Expression& test, const std::string& here) {
    const Expression& count = test.parts[0];
    const bool own = count.name.empty() || count.name == here;
    const long long fewest = own && count.op == Op::visits ? 1 : 0;
    const long long mark = test.parts[1].value;
    const auto holds = [&](long long visits) { return compares(visits, test.name, mark); };
    const bool with_more = holds(fewest + 1);
    if (mark > fewest && (holds(mark) != with_more || holds(mark + 1) != with_more)) return {};
    if (holds(fewest) == with_more) return truth(with_more);
    if (own) return with_more ? negated({Op::first}) : Expression{Op::first};
    seen_.insert(count.name);
    return with_more ? seen_mark(count.name) : negated(seen_mark(count.name));
}

void Visits::rewrite(Expression& expression, const std::string& here, bool is_condition) {
    if (counts_visits(expression) && is_condition && plot_.format != StoryFormat::harlowe)
        expression = combined(Op::comparison, ">", expression, number(0));
    if (expression.op == Op::comparison && counts_visits(expression.parts[0]) && expression.parts[1].op == Op::number)
        if (Expression simple = threshold(expression, here); simple.op != Op::unknown) expression = std::move(simple);
    if (expression.op == Op::visits) {
        const std::string passage = expression.name.empty() ? here : expression.name;
        counted_.insert(passage);
        expression = visit_count(passage);
    }
    if (expression.op == Op::variable && expression.name == choice_mark) expression.name = "chose in " + here;
    for (Expression& part : expression.parts)
        rewrite(part, here, expression.op == Op::negation || (expression.op == Op::logic && is_condition));
}

void Visits::rewrite(Scene& scene) {
    each_piece(scene.pieces, [&](Piece& piece) {
        if (piece.kind == Kind::set && piece.name == choice_mark) piece.name = "chose in " + scene.passage->name;
        if (piece.kind == Kind::set || piece.kind == Kind::arm)
            rewrite(piece.value, scene.passage->name, piece.kind == Kind::arm);
    });
}

void Visits::add_marks() {
    for (const auto& [name, index] : plot_.by_name) {
        Pieces& pieces = plot_.scenes[index].pieces;
        if (seen_.contains(name)) pieces.insert(pieces.begin(), setting(seen_mark(name).name, truth(true)));
        if (const Expression count = visit_count(name); counted_.contains(name))
            pieces.insert(pieces.begin(), setting(count.name, combined(Op::arithmetic, "+", count, number(1))));
    }
}

} // namespace tabook::twine
