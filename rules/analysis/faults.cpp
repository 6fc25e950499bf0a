#include "rules/analysis/faults.hpp"

#include "rules/analysis/idle.hpp"
#include "rules/analysis/reach.hpp"
#include "rules/analysis/readers.hpp"
#include "rules/hero.hpp"

#include <map>

namespace tabook::rules {
namespace {

/// A reader who does get stuck is proof.
std::map<int, Values> stuck_in_random_plays(const Program& program, const Flow& flow) {
    long steps = 2000 + 8L * flow.points();
    std::map<int, Values> stuck;
    RandomSource random;
    const Machine machine(program, random.die(), [&](const State&, const Step&) { --steps; });
    for (--steps; steps > 0; --steps) {
        State state{random_hero(program, random), program.start};
        for (int moves = 0; moves < 200; ++moves) {
            const std::vector<Action> actions = machine.advance(state);
            if (actions.empty()) break;
            machine.act(state, actions[random.below(actions.size())]);
        }
        if (is_stuck(program, state)) stuck.try_emplace(state.section, state.values);
    }
    return stuck;
}

/// What a step adds to its variable, or subtracts from it.
const Amount* change_in(const Step& step) {
    const auto* set = step.as<Set>();
    const bool changes = set != nullptr && (set->amount.op == Op::add || set->amount.op == Op::subtract) &&
                         set->amount.parts[0] == variable(set->variable);
    return changes ? &set->amount.parts[1] : nullptr;
}

/// Ranges hold more than any reader does, so what they show of a reader is a suspicion, until one is seen to do it.
class FaultFinder {
  public:
    FaultFinder(const Program& program, const Flow& flow) : program_(program), flow_(flow), dice_(program) {}

    Faults run() && {
        faults_.passed.resize(static_cast<std::size_t>(flow_.points()));
        const Ranges overall =
            follow_ranges(program_, flow_, hero_ranges(program_),
                          [this](int section, int step, const Ranges& ranges) { watch(section, step, ranges); });
        for (const Use& use : program_.uses)
            for (const Step& step : use.code) suspect_change(none, step, overall);
        for (const auto& [read, held] : held_)
            if (!held) faults_.never_held.insert(read);
        for (const auto& [place, ranges] : kept_) look_for_gap(place.first, place.second, ranges);
        find_witnesses();
        faults_.idle = idle_things(program_, flow_);
        return std::move(faults_);
    }

  private:
    void watch(int section, int at, const Ranges& ranges) {
        item(faults_.passed, flow_.point(section, at)) = true;
        if (program_.scene(section).end != Scene::End::no) return;
        const Step& step = item(program_.scene(section).code, at);
        each_amount(step, [&](const Amount& amount, int rule) {
            each_named(amount, [&](int variable) {
                if (rule != none && program_.variable(variable).is_found())
                    held_[{section, rule, variable}] |= item(ranges, variable).high > 0;
            });
        });
        const Set* roll = step.as_roll();
        const bool rolls = roll != nullptr && program_.variable(roll->variable).is_passing();
        if (rolls || as_foot(step) != nullptr) absorb(kept_[{section, at}], ranges);
        suspect_change(section, step, ranges);
    }

    void suspect_change(int section, const Step& step, const Ranges& ranges) {
        const Amount* change = change_in(step);
        if (change != nullptr && range_of(*change, ranges, program_).low < 0) changes_.emplace(&step, section);
    }

    /// Settles a suspected change, if it can be below 0 for a reader with these values.
    void try_change(const Step& step, const Values& values) {
        const auto suspect = changes_.find(&step);
        if (suspect == changes_.end()) return;
        const Values outcomes = outcomes_of(*change_in(step), values, program_, dice_);
        if (outcomes.empty() || outcomes[0] >= 0) return;
        faults_.reversals.push_back({suspect->second, &step});
        changes_.erase(suspect);
    }

    void find_witnesses() {
        for (const auto& [step, section] : std::map(changes_)) {
            bool fixed = true;
            each_variable(*change_in(*step), [&](int /*variable*/) { fixed = false; });
            if (fixed) try_change(*step, {});
        }
        std::map<int, Values> stuck = stuck_in_random_plays(program_, flow_);
        std::set<int> unseen;
        for (const auto& [section, gap] : gaps_)
            if (!stuck.contains(section)) unseen.insert(section);
        std::set<int> only_uses; // where a reader could do nothing else
        const auto look = [&](const State& state, const Step& step) {
            try_change(step, state.values);
            if (as_foot(step) != nullptr && unseen.contains(state.section)) {
                const std::vector<Action> actions = actions_at(program_, state);
                if (!actions.empty() && actions[0].kind == Action::Kind::use) only_uses.insert(state.section);
                if (actions.empty()) stuck.emplace(state.section, state.values);
                if (actions.empty()) unseen.erase(state.section);
            }
            return unseen.empty() && changes_.empty();
        };
        const long budget = (unseen.empty() ? 1 : 10) * (5000 + 4L * flow_.points());
        const bool complete = (unseen.empty() && changes_.empty()) || follow_readers(program_, flow_, budget, look);
        for (const int section : unseen)
            if (!complete || only_uses.contains(section)) faults_.doubtful.push_back(section);
        for (auto& [section, sheet] : stuck) {
            // A gap says more than one reader's sheet, if it is the one that they fell into.
            const auto gap = gaps_.find(section);
            const bool explains =
                gap != gaps_.end() &&
                (gap->second.empty() || std::ranges::count(gap->second, item(sheet, roll_variable)) > 0);
            faults_.stuck.push_back(explains ? Stuck{section, gap->second} : Stuck{section, {}, std::move(sheet)});
        }
    }

    static const Stand* as_foot(const Step& step) {
        const auto* stand = step.as<Stand>();
        return stand != nullptr && stand->onward == none ? stand : nullptr;
    }

    /// Whether a reader who is within these ranges can surely go on from here to the foot, and finds nothing open.
    [[nodiscard]] bool ends_stuck(const Code& code, int at, Ranges ranges) const {
        for (int doubtful_until = 0;;) {
            const Step& step = item(code, at);
            const bool sure = at >= doubtful_until;
            if (const Stand* foot = as_foot(step)) return sure && is_closed(*foot, ranges);
            const int next = step.visit(
                [&](const Set& set) {
                    const Range before = item(ranges, set.variable);
                    assign_range(program_, ranges, set.variable, range_of(set.amount, ranges, program_));
                    Range& after = item(ranges, set.variable);
                    if (program_.variable(set.variable).zero != none && after.high <= 0) return none;
                    if (!sure) after = hull(after, before);
                    return at + 1;
                },
                [&](const Unless& unless) {
                    const Range holds = range_of(unless.condition, ranges, program_);
                    if (unless.to <= at || holds == exactly(0)) return unless.to;
                    if (holds.holds(0)) doubtful_until = std::max(doubtful_until, unless.to);
                    return at + 1;
                },
                [](const Jump& jump) { return jump.to; }, [](const Leave&) { return none; },
                [&](const Stand& stand) { return sure ? stand.onward : none; },
                [&](const Drop& drop) {
                    drop_range(program_, ranges, drop);
                    return at + 1;
                },
                [](const Ask& ask) { return ask.declined; }, [&](const Display auto&) { return at + 1; });
            if (next == none || next <= at) return false;
            at = next;
        }
    }

    [[nodiscard]] bool is_closed(const Stand& foot, const Ranges& ranges) const {
        const auto closed = [&](const Amount& open) { return range_of(open, ranges, program_) == exactly(0); };
        // An offer or a use might change what the choices ask.
        bool asks_sheet = false;
        for (const Option& option : foot.options)
            each_variable(option.open, [&](int variable) { asks_sheet |= !program_.variable(variable).is_passing(); });
        return std::ranges::all_of(foot.options, closed, &Option::open) &&
               (!asks_sheet || std::ranges::all_of(program_.uses, closed, &Use::open));
    }

    /// At a roll, or at a foot.
    void look_for_gap(int section, int at, Ranges ranges) {
        const Code& code = program_.scene(section).code;
        const Step& step = item(code, at);
        if (const Stand* foot = as_foot(step)) {
            if (is_closed(*foot, ranges)) gaps_.try_emplace(section);
            return;
        }
        const Set& roll = std::get<Set>(step.kind);
        Values values;
        for (const Range range : ranges) values.push_back(range.low);
        bool known = true;
        each_read(step, [&](int variable, int /*rule*/) {
            known = known && item(ranges, variable) == exactly(item(values, variable));
        });
        if (!known) return;
        for (const int value : outcomes_of(roll.amount, values, program_, dice_)) {
            item(ranges, roll.variable) = exactly(value);
            if (!ends_stuck(code, at + 1, ranges)) continue;
            Values& rolls = gaps_[section];
            if (roll.variable == roll_variable) rolls.push_back(value);
        }
    }

    const Program& program_;
    const Flow& flow_;
    Distributions dice_;
    Faults faults_;
    std::map<std::tuple<int, int, int>, bool> held_;
    std::map<std::pair<int, int>, Ranges> kept_; // at each roll and each foot
    std::map<int, Values> gaps_;         // the sections where a reader would be stuck, with the rolls that do it
    std::map<const Step*, int> changes_; // that may be below 0, with their sections
};

} // namespace

Faults find_faults(const Program& program, const Flow& flow) { return FaultFinder(program, flow).run(); }

} // namespace tabook::rules
