#include "importers/twine/survey.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <bitset>
#include <deque>

namespace tabook::twine {
namespace {

/// A set of variables, by their slots.
using Slots = std::bitset<limits::sheet_names>;

constexpr std::size_t most_arms = 50;

/// Whether a click that stays in its passage does no more than an offer can.
bool can_be_offer(const Piece& click) {
    std::size_t size = 0;
    bool plain = true;
    for (const Piece& piece : click.body) size += piece.kind == Kind::set ? 1 + piece.value.size() : 0;
    each_piece(click.body, [&](const Piece& piece) {
        // What we do not know may take the link away, or show something new at each click.
        const bool doubtful = piece.kind == Kind::unknown && (click.often || !piece.body.empty() || piece.stops);
        plain = plain && !doubtful && !(click.often && piece.kind == Kind::click);
    });
    return plain && most_departures(click.body) == 0 && size <= largest_expression &&
           (size > 0 || has_words(click.body));
}

class Survey {
  public:
    Survey(Plot& plot, const Variables& variables, Facts& facts)
        : plot_(plot), variables_(variables), facts_(facts), exits_(plot.scenes.size() + 1) {}

    void run() {
        for (scene_ = 0; scene_ < plot_.scenes.size(); ++scene_) {
            Scene& scene = plot_.scenes[scene_];
            if (!scene.visited) continue;
            offered_ = changed_by_offers(scene.pieces);
            Slots given;
            run_of(scene.pieces, {.ruled = !scene.section.empty()}, given);
            // Twine has run the whole passage before anything can be clicked.
            for (Exit& exit : exits_[scene_])
                if (exit.after_all) exit.given |= given;
        }
        Slots given;
        run_of(plot_.backstage, {.ruled = false}, given);
        check_early_reads();
    }

  private:
    /// Where a piece stands.
    struct Context {
        Fact reached = Facts::always; // that the book's readers come here just when Twine's do
        bool ruled = true;            // the book can have rules here
        bool leaving = false;         // within a click that leads on, which may become a section of its own
        bool offered = false;         // within an offer
        bool one_departure = true;
    };
    struct Exit {
        std::size_t to;
        Slots given; // on the way there
        bool after_all;
    };
    /// Of a variable that its own passage has not surely given a value.
    struct EarlyRead {
        Fact fact;
        std::size_t scene;
        std::size_t slot;
    };

    /// Whether a variable without a value acts here as one that is 0 or false. `test` is the comparison that it is in.
    [[nodiscard]] bool needs_no_value(const Expression& variable, const Expression* test, bool condition) const {
        if (contains(variable.name, " ")) return true; // one of ours
        if (plot_.format == StoryFormat::chapbook) return false;
        const bool harlowe = plot_.format == StoryFormat::harlowe;
        if (harlowe && variables_.find(variable.name)->type == Type::number) return true;
        if (test == nullptr) return condition && !harlowe;
        // It is equal to nothing, and neither less nor more.
        return test->parts[1].is_constant() && compares(0, test->name, test->parts[1].value) == (test->name == "!=");
    }

    void add_reads(Fact fact, const Expression& expression, const Expression* test, bool condition,
                   const Slots& given) {
        if (expression.op == Op::variable) {
            const Variable& variable = *variables_.find(expression.name);
            facts_.require(fact, variable.kept);
            if (!given[variable.slot] && !needs_no_value(expression, test, condition))
                early_reads_.push_back({fact, scene_, variable.slot});
        }
        for (const Expression& part : expression.parts)
            add_reads(fact, part, expression.op == Op::comparison ? &expression : nullptr,
                      expression.op == Op::negation || (expression.op == Op::logic && condition), given);
    }

    /// The fact that a rule can stand for the expression, which must be of this type.
    Fact read(const Expression& expression, Type type, bool condition, Context context, const Slots& given) {
        const bool one_roll = type == Type::number || expression.count(Op::die) <= 1;
        if (!context.ruled || !one_roll || expression.size() > largest_expression ||
            variables_.type_of(expression, condition) != type || (context.leaving && expression.count(Op::first) > 0))
            return Facts::never;
        const Fact fact = facts_.add();
        add_reads(fact, expression, nullptr, condition, given);
        return fact;
    }

    void give_up(const std::string& name) {
        if (const Variable* variable = variables_.find(name)) facts_.fail(variable->kept);
    }

    void walk_set(Piece& set, Context context, Slots& given) {
        const Variable* variable = variables_.find(set.name);
        if (variable == nullptr) return;
        // An offer's steps have no conditions.
        const bool fits = !context.offered || variable->type == Type::number || set.value.op == Op::truth;
        set.fact = variable->kept;
        facts_.require(set.fact, fits ? read(set.value, variable->type, false, context, given) : Facts::never);
        facts_.require(set.fact, facts_.both(context.reached, running_));
        given.set(variable->slot);
    }

    void walk_branches(Piece& branches, Context context, Slots& given) {
        branches.fact = facts_.add();
        if (branches.body.size() > most_arms) facts_.fail(branches.fact);
        for (const Piece& arm : branches.body) {
            facts_.require(branches.fact, read(arm.value, Type::truth, true, context, given));
            arm.value.each([&](const Expression& part) {
                const bool late_roll = part.op == Op::die && (&arm != branches.body.data() || context.offered);
                if (late_roll || (context.offered && part.op == Op::variable && offered_.contains(part.name)))
                    facts_.fail(branches.fact);
            });
        }
        // What every first visit does has been done on all later ones too.
        const bool once = branches.body[0].value.op == Op::first && context.reached == Facts::always &&
                          running_ == Facts::always && !context.offered;
        context.reached = context.offered ? Facts::never : facts_.both(context.reached, branches.fact);
        Slots in_all = ~Slots();
        for (Piece& arm : branches.body) {
            Slots own = given;
            give_up_named(arm.value);
            walk(arm.body, context, own);
            if (!once || &arm == branches.body.data()) in_all &= own;
        }
        if (branches.body.back().value.op == Op::truth || once) given = in_all;
    }

    /// What a click runs happens if and when it is clicked, so it does not matter who is offered it.
    void walk_click(Piece& click, Context context, Slots given) {
        const bool leaves = always_leaves(click.body);
        const bool sure = leaves || (context.ruled && can_be_offer(click));
        click.offers = !leaves;
        click.fact = sure ? Facts::always : Facts::never;
        const Fact outer = running_;
        run_of(click.body, {click.fact, context.ruled, leaves || context.leaving, !leaves}, given);
        running_ = outer;
    }

    void walk_go(Piece& go, Context context, const Slots& given) {
        const bool harlowe = plot_.format == StoryFormat::harlowe;
        // SugarCube would go to each in turn, where Harlowe stops at the first.
        go.fact =
            context.ruled && (harlowe || context.one_departure) ? facts_.both(context.reached, running_) : Facts::never;
        if (harlowe) running_ = go.fact;
        if (const auto found = plot_.by_name.find(go.value.name);
            found != plot_.by_name.end() && scene_ < plot_.scenes.size())
            exits_[scene_].push_back({found->second, given, !harlowe || context.leaving});
    }

    void give_up_named(const Expression& expression) {
        expression.each([&](const Expression& part) {
            if (part.op == Op::unknown)
                for (const Expression& variable : part.parts) give_up(variable.name);
        });
    }

    /// Pieces that Twine runs at one go.
    void run_of(Pieces& pieces, Context context, Slots& given) {
        running_ = Facts::always;
        context.one_departure = most_departures(pieces) <= 1;
        walk(pieces, context, given);
    }

    void walk(Pieces& pieces, Context context, Slots& given) {
        for (Piece& piece : pieces) {
            give_up_named(piece.value);
            walk(piece.label, context, given);
            if (piece.kind == Kind::set) walk_set(piece, context, given);
            if (piece.kind == Kind::branches) walk_branches(piece, context, given);
            if (piece.kind == Kind::click) walk_click(piece, context, given);
            if (piece.kind == Kind::go) walk_go(piece, context, given);
            if (piece.kind != Kind::unknown && piece.kind != Kind::hidden) continue;
            Context within = context;
            within.reached = Facts::never;
            within.ruled = context.ruled && piece.kind == Kind::unknown;
            Slots own = given;
            walk(piece.body, within, own);
            if (piece.stops) running_ = Facts::never;
            if (!piece.loss.empty() && plot_.has_computed_links && scene_ < plot_.scenes.size())
                exits_[scene_].push_back({plot_.scenes.size(), given, true});
        }
    }

    /// Follows the variables that may still be without a value from the start along all ways. The last place is where
    /// computed links lead, which is anywhere.
    void check_early_reads() {
        const std::size_t anywhere = plot_.scenes.size();
        std::vector<Slots> unset(anywhere + 1);
        std::vector<bool> queued(anywhere + 1);
        std::deque<std::size_t> waiting;
        const auto arrive = [&](std::size_t scene, const Slots& slots) {
            if ((slots & ~unset[scene]).none()) return;
            unset[scene] |= slots;
            if (!queued[scene]) waiting.push_back(scene);
            queued[scene] = true;
        };
        for (arrive(0, ~Slots()); !waiting.empty(); waiting.pop_front()) {
            const std::size_t scene = waiting.front();
            queued[scene] = false;
            for (const Exit& exit : exits_[scene]) arrive(exit.to, unset[scene] & ~exit.given);
            for (std::size_t to = 0; scene == anywhere && to < anywhere; ++to) arrive(to, unset[anywhere]);
        }
        for (const EarlyRead& read : early_reads_)
            if (read.scene < anywhere && unset[read.scene][read.slot]) facts_.fail(read.fact);
    }

    Plot& plot_;
    const Variables& variables_;
    Facts& facts_;
    std::vector<std::vector<Exit>> exits_; // by scene
    std::vector<EarlyRead> early_reads_;
    std::size_t scene_ = 0; // in hand; one past the last for what is backstage
    std::set<std::string> offered_;
    Fact running_ = Facts::always; // that the book has stopped wherever Twine has
};

} // namespace

std::set<std::string> changed_by_offers(const Pieces& pieces) {
    std::set<std::string> changed;
    each_piece(pieces, [&](const Piece& click) {
        if (click.kind != Kind::click || always_leaves(click.body)) return;
        for (const Piece& piece : click.body)
            if (piece.kind == Kind::set) changed.insert(piece.name);
    });
    return changed;
}

void survey(Plot& plot, const Variables& variables, Facts& facts) { Survey(plot, variables, facts).run(); }

} // namespace tabook::twine
