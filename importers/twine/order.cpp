#include "importers/twine/order.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/twine/survey.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

/// A piece's position is its place in the order in which `each_in_turn` comes to them.
template <class Visit> void each_in_turn(Pieces& pieces, Visit&& visit) {
    for (Piece& piece : pieces) {
        visit(piece);
        if (piece.kind != Kind::click) each_in_turn(piece.body, visit);
    }
}

class Orderer {
  public:
    Orderer(const Ledger& ledger, bool goes_last, Place place)
        : ledger_(ledger), goes_last_(goes_last), place_(place) {}

    void run(Pieces& pieces) {
        offered_ = changed_by_offers(pieces);
        each_in_turn(pieces, [&](Piece& piece) { note(piece); });
        if (goes_last_ && first_go_ < last_set_) last_rule_ = npos;
        position_ = 0;
        move_from(pieces, truth(true));
        for (Pieces* moved : {&gos_, &offers_, &links_}) {
            if (!moved->empty()) pieces.insert(pieces.end(), 2, {Kind::line_end});
            append_pieces(pieces, std::move(*moved));
        }
    }

  private:
    /// What must hold for a reader to be at some place; nothing if that cannot be asked again at the foot.
    using Guard = std::optional<Expression>;

    void note(Piece& piece) {
        ++position_;
        if (piece.kind == Kind::set) last_set_ = last_change_[piece.name] = position_;
        if (piece.kind == Kind::go) first_go_ = std::min(first_go_, position_);
        bool changes_later = false;
        if (piece.kind == Kind::arm)
            piece.value.each([&](const Expression& part) {
                changes_later |= part.op == Op::variable && offered_.contains(part.name);
            });
        // A div that holds a rule is judged once, as the reader enters it, and not again after an offer.
        if (changes_later && std::ranges::count(piece.body, Kind::set, &Piece::kind) == 0)
            piece.body.insert(piece.body.begin(), {Kind::latch});
        if (piece.kind == Kind::set || piece.kind == Kind::go || piece.kind == Kind::latch ||
            (piece.kind == Kind::arm && piece.value.count(Op::die) > 0))
            last_rule_ = position_;
    }

    [[nodiscard]] bool lasts(const Expression& test, std::size_t since) const {
        bool lasting = test.count(Op::die) + test.count(Op::roll) == 0;
        test.each([&](const Expression& part) {
            if (part.op != Op::variable) return;
            const auto change = last_change_.find(part.name);
            lasting =
                lasting && !offered_.contains(part.name) && (change == last_change_.end() || change->second < since);
        });
        return lasting;
    }

    [[nodiscard]] Guard narrowed(const Guard& guard, const Expression& test, std::size_t since) const {
        if (!guard || test.op == Op::truth) return guard;
        Expression both = guard->op == Op::truth ? test : combined(Op::logic, "and", *guard, test);
        const bool fits =
            lasts(test, since) && both.size() <= largest_expression / 2 && !ledger_.condition(both).needs_words;
        return fits ? Guard(std::move(both)) : std::nullopt;
    }

    void move(Piece piece, const Guard& guard, Pieces& from) {
        if (piece.kind == Kind::click) from.push_back({.kind = Kind::echo, .label = piece.label});
        if (!guard) {
            if (++latches_ > static_cast<int>(limits::sheet_names / 4))
                refuse_size(place_, "this passage has too many links whose conditions change after them", "split it");
            from.push_back({.kind = Kind::latch, .label = piece.label, .level = latches_});
        }
        const Expression condition = guard.value_or(Expression{.op = Op::latch, .value = latches_});
        if (piece.kind == Kind::click && !piece.offers) {
            piece.value = condition;
            links_.push_back({.kind = Kind::marker, .marker = Draft::Marker::bullet});
            links_.push_back(std::move(piece));
            return;
        }
        Pieces& foot = piece.kind == Kind::go ? gos_ : offers_;
        if (condition.op != Op::truth) piece = branches_of(arm_of(condition, just(std::move(piece))));
        foot.push_back(std::move(piece));
        foot.insert(foot.end(), 2, {Kind::line_end});
    }

    void move_from(Pieces& pieces, const Guard& guard) {
        for (Piece& piece : std::exchange(pieces, {})) {
            const std::size_t position = ++position_;
            if (piece.kind == Kind::click ? position < last_rule_
                                          : piece.kind == Kind::go && goes_last_ && position < last_set_) {
                move(std::move(piece), guard, pieces);
                continue;
            }
            if (piece.kind == Kind::branches) {
                Guard none_before = guard;
                for (Piece& arm : piece.body) {
                    ++position_;
                    move_from(arm.body, narrowed(none_before, arm.value, position));
                    none_before = narrowed(none_before, negated(arm.value), position);
                }
            } else if (piece.kind != Kind::click) {
                move_from(piece.body, guard);
            }
            pieces.push_back(std::move(piece));
        }
    }

    const Ledger& ledger_;
    bool goes_last_;
    Place place_;
    std::set<std::string> offered_;
    std::map<std::string, std::size_t> last_change_;
    std::size_t position_ = 0;
    std::size_t last_rule_ = 0;
    std::size_t last_set_ = 0;
    std::size_t first_go_ = npos;
    int latches_ = 0;
    Pieces gos_;
    Pieces offers_;
    Pieces links_;
};

} // namespace

void put_choices_last(Pieces& pieces, const Ledger& ledger, bool goes_last, Place place) {
    Orderer(ledger, goes_last, place).run(pieces);
}

} // namespace tabook::twine
