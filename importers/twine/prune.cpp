#include "importers/twine/prune.hpp"

#include "importers/twine/survey.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

class Pruner {
  public:
    Pruner(const Facts& facts, const Ledger& ledger) : facts_(facts), ledger_(ledger) {}

    /// `linked` says that these are a click's whole body.
    void prune(Pieces& pieces, bool linked = false) const {
        for (Piece& piece : std::exchange(pieces, {})) {
            if (piece.kind == Kind::hidden) piece.body.clear();
            prune(piece.label);
            prune(piece.body, piece.kind == Kind::click && most_departures(piece.body) == 1);
            // A plain link needs no rule, so it is right anywhere.
            const bool sure = facts_.holds(piece.fact) || (piece.kind == Kind::go && linked);
            if (piece.kind == Kind::branches && !sure)
                for (Piece& arm : piece.body) pieces.push_back(unknown(std::move(arm), piece));
            else if (piece.kind == Kind::set && sure && !ledger_.is_score(piece.name) && piece.value.op != Op::truth)
                pieces.push_back(as_branches(std::move(piece)));
            else if (piece.kind == Kind::print ||
                     (!sure && (piece.kind == Kind::set || piece.kind == Kind::click || piece.kind == Kind::go)))
                pieces.push_back(unknown(std::move(piece), {}));
            else
                pieces.push_back(std::move(piece));
        }
    }

  private:
    /// `whole` is what an arm is a part of.
    static Piece unknown(Piece piece, const Piece& whole) {
        if (piece.kind == Kind::go) piece.body = just(click_on({}, just(go_to(piece.value.name))));
        if (piece.kind == Kind::click) {
            if (has_words(piece.body) && piece.serial != 0) piece.label.push_back({.text = " "});
            append_pieces(piece.label, std::move(piece.body));
            piece.body = std::exchange(piece.label, {});
            if (piece.macro.empty()) piece.text.clear(); // its `go` has it too
        }
        if (piece.macro.empty() && (piece.kind == Kind::arm || piece.kind == Kind::go))
            piece.macro = whole.macro.empty() ? "a link that depends on the story's state" : whole.macro;
        piece.kind = Kind::unknown;
        return piece;
    }

    /// A codeword is noted or crossed out.
    static Piece as_branches(Piece set) {
        Piece branches{.kind = Kind::branches, .serial = set.serial};
        branches.body.push_back(arm_of(std::move(set.value), just(setting(set.name, truth(true)))));
        branches.body.push_back(arm_of(truth(true), just(setting(set.name, truth(false)))));
        return branches;
    }

    const Facts& facts_;
    const Ledger& ledger_;
};

/// Moves the first values of the opening onto the sheet. What is left of it needs no condition if it cannot recur.
void take_starts(Plot& plot, Ledger& ledger) {
    Pieces& pieces = plot.scenes[0].pieces;
    const auto branches = std::ranges::find_if(
        pieces, [](const Piece& piece) { return piece.kind == Kind::branches && piece.body[0].name == opening_arm; });
    if (branches == pieces.end()) return;
    Pieces& opening = branches->body[0].body;
    std::set<std::string> used;
    bool may_have_left = false;
    for (Piece& piece : opening) {
        const bool first_value = piece.kind == Kind::set && !may_have_left && !used.contains(piece.name) &&
                                 piece.value.count(Op::variable) == 0;
        const auto note = [&](const Piece& each) {
            may_have_left = may_have_left || each.kind == Kind::go;
            used.insert(each.name);
            each.value.each([&](const Expression& part) { used.insert(part.name); });
        };
        note(piece);
        each_piece(piece.body, note);
        if (!first_value || (!ledger.is_score(piece.name) && piece.value.value != 0)) continue;
        if (ledger.is_score(piece.name)) ledger.set_start(piece.name, piece.value);
        piece = {.kind = Kind::comment, .serial = piece.serial};
    }
    bool shows_or_does = has_words(opening);
    each_piece(opening,
               [&](const Piece& piece) { shows_or_does |= piece.kind == Kind::set || piece.kind == Kind::go; });
    if (plot.start_recurs && shows_or_does) return;
    Pieces once = std::move(opening);
    once.insert(once.end(), 2, {Kind::line_end});
    pieces.insert(pieces.erase(branches), once.begin(), once.end());
}

} // namespace

Ledger keep_what_is_sure(Plot& plot) {
    Facts facts;
    const Variables variables(plot, facts);
    survey(plot, variables, facts);
    Ledger ledger;
    for (const auto& [name, variable] : variables.all())
        if (facts.holds(variable.kept))
            ledger.add(name, variable.type == Type::number, !facts.holds(variable.never_negative));
    for (Scene& scene : plot.scenes)
        if (scene.visited) Pruner(facts, ledger).prune(scene.pieces);
    take_starts(plot, ledger);
    return ledger;
}

} // namespace tabook::twine
