#include "rules/iteration/backups.hpp"

#include "rules/iteration/bouts.hpp"
#include "rules/iteration/packs.hpp"

namespace tabook::rules {

Node Backups::of(int section, int step) {
    const int first = model_.flow.point(section, 0);
    if (const Fight* fight = fights_.at(first + step))
        return chances_at_fight(pass_, fights_, *fight, [&](const State& exit) {
            const bool enters = exit.section != section || exit.step == 0;
            return enters ? entering_(exit.section) : at_point_(first + exit.step);
        });
    return of_step(pass_.program.scene(section).code, step, first + step,
                   [&](int other) { return at_point_(first + other); });
}

Node Backups::of_step(const Code& code, int at, int point, const Lookup& at_step) {
    return item(code, at).visit(
        [&](const Leave& leave) { return entering_(leave.section); },
        [&](const Jump& jump) { return at_step(jump.to); }, [&](const Display auto&) { return at_step(at + 1); },
        [&](const Set& set) {
            return of_set(set, point, at_step(at + 1), pass_.domains.distinct(point + 1, set.variable));
        },
        [&](const Unless& unless) {
            // A condition that makes no difference is read from stand-ins, and must not lead where no reader comes.
            if (!pass_.domains.is_reached(point + 1)) return at_step(unless.to);
            const Node holds = pass_.value_of(unless.condition, point, 0);
            const Node then = at_step(at + 1);
            return pass_.within_horizon(choose(diagrams_, holds, then, at_step(unless.to)), unless.condition, point);
        },
        [&](const Ask& ask) {
            const Node open = pass_.value_of(ask.open, point, 0);
            const Node yes = at_step(at + 1);
            return pass_.within_horizon(raise(diagrams_, at_step(ask.declined), open, yes), ask.open, point);
        },
        [&](const Stand& stand) { return of_stand(stand, code, at, point, at_step); },
        [&](const Drop& drop) {
            return chances_at_drop(pass_, drop, point, at_step(at + 1), [&](int thing, Node after) {
                return of_set({thing, combine(Op::subtract, variable(thing), number(1))}, point, after, anything);
            });
        });
}

Node Backups::of_set(const Set& set, int point, Node after, Range distinct) {
    const int score = pass_.program.score_behind(set.variable);
    const Variable& own = pass_.program.variable(score);
    const Node spent = own.zero == none ? Diagrams::zero : entering_(own.zero);
    if (score == set.variable) {
        if (own.zero == none && distinct.low == distinct.high && score != model_.layout.dense)
            return fix(diagrams_, after, score, distinct.low);
        const Range ceilings = own.capped ? pass_.domains.distinct(point, start_of(score)) : Range{};
        return assignments_.of(set, point, ceilings, {after, spent, distinct});
    }
    // A new start may hold its score down.
    if (own.capped)
        after = assignments_.of({score, variable(score)}, point, item(pass_.domains.overall(), set.variable),
                                {after, spent});
    return assignments_.of(set, point, {}, {after});
}

Node Backups::of_stand(const Stand& stand, const Code& code, int at, int point, const Lookup& at_step) {
    Node best = stand.onward == none ? Diagrams::zero : at_step(stand.onward);
    // An offer leads back here. Its steps are followed at once, so that each offer builds on those before.
    std::map<int, Node> known;
    Range own_steps;
    const Lookup round_trip = [&](int step) {
        if (step == at) return best;
        if (!own_steps.holds(step) && !Range{stand.again, at}.holds(step)) return at_step(step);
        if (!known.contains(step)) known[step] = of_step(code, step, point + step - at, round_trip);
        return known[step];
    };
    const auto offer = [&](const Amount& condition, int index, const std::function<Node()>& chances) {
        const Node open = pass_.value_of(condition, point, index);
        known.clear();
        if (open != Diagrams::zero) best = raise(diagrams_, best, open, chances());
        best = pass_.within_horizon(best, condition, point);
    };
    const int uses = stand.usable ? count(pass_.program.uses) : 0;
    for (int i = 0; i < count(stand.options); ++i)
        if (const Option& option = item(stand.options, i); option.kind != Option::Kind::offer)
            offer(option.open, i, [&] { return at_step(option.to); });
    if (uses > 0 || std::ranges::count(stand.options, Option::Kind::offer, &Option::kind) > 0)
        best = extreme(diagrams_, Side::upper, best, at_step(at));
    for (int i = 0; i < count(stand.options); ++i)
        if (const Option& option = item(stand.options, i); option.kind == Option::Kind::offer) {
            own_steps = {option.to, end_of_offer(code, stand, option)};
            offer(option.open, i, [&] { return round_trip(option.to); });
            best = coarsened_(best);
        }
    for (int use = 0; use < uses; ++use)
        offer(item(pass_.program.uses, use).open, -1 - use, [&] { return of_use(use, round_trip(stand.again)); });
    return best;
}

Node Backups::of_use(int index, Node after) {
    const Code& code = item(pass_.program.uses, index).code;
    std::vector<Node> chances(code.size() + 1, after);
    for (int at = count(code) - 1; at >= 0; --at)
        item(chances, at) =
            of_step(code, at, model_.liveness.point_in_use(index, at), [&](int other) { return item(chances, other); });
    return chances[0];
}

} // namespace tabook::rules
