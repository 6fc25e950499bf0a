#include "rules/analysis/faults.hpp"

#include "rules/analysis/distribution.hpp"
#include "rules/analysis/reach.hpp"
#include "rules/random_source.hpp"

#include <map>

namespace tabook::rules {
namespace {

/// A reader who does get stuck is proof.
std::map<int, Stuck> stuck_in_random_plays(const Program& program, const Flow& flow) {
    long steps = 2000 + 8L * flow.points();
    std::map<int, Stuck> stuck;
    RandomSource random;
    const Machine machine(program, random.die(), [&](const State&, const Step&) { --steps; });
    for (--steps; steps > 0; --steps) {
        State state{with_random_talents(program, machine.roll_hero(), random), program.start};
        for (int moves = 0; moves < 200; ++moves) {
            const std::vector<Action> actions = machine.advance(state);
            if (actions.empty()) break;
            machine.act(state, actions[random.below(actions.size())]);
        }
        if (is_stuck(program, state)) stuck.try_emplace(state.section, Stuck{state.section, {}, state.values});
    }
    return stuck;
}

class FaultFinder {
  public:
    FaultFinder(const Program& program, const Flow& flow) : program_(program), flow_(flow), dice_(program) {}

    Faults run() && {
        faults_.passed.resize(static_cast<std::size_t>(flow_.points()));
        follow_ranges(program_, flow_, hero_ranges(program_),
                      [this](int section, int step, const Ranges& ranges) { watch(section, step, ranges); });
        for (const auto& [read, held] : held_)
            if (!held) faults_.never_held.insert(read);
        for (const auto& [place, ranges] : kept_) look_for_gap(place.first, place.second, ranges);
        stuck_.merge(stuck_in_random_plays(program_, flow_));
        for (auto& [section, stuck] : stuck_) faults_.stuck.push_back(std::move(stuck));
        find_idle();
        return std::move(faults_);
    }

  private:
    void watch(int section, int at, const Ranges& ranges) {
        item(faults_.passed, flow_.point(section, at)) = true;
        if (program_.scene(section).end != Scene::End::no) return;
        const Step& step = item(program_.scene(section).code, at);
        each_read(step, [&](int variable, int rule) {
            if (rule != none && program_.variable(variable).is_found())
                held_[{section, rule, variable}] |= item(ranges, variable).high > 0;
        });
        const auto* set = step.as<Set>();
        const bool rolls = set != nullptr && program_.variable(set->variable).is_passing() && has_dice(set->amount);
        if (rolls || as_foot(step) != nullptr) absorb(kept_[{section, at}], ranges);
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

    /// None if they are too many to list, which leaves the roll to the random plays.
    Distribution outcomes_of(const Amount& roll, const Values& values) {
        try {
            return dice_.of(roll, values);
        } catch (const TooMuch&) {
            return {};
        }
    }

    /// At a roll, or at a foot.
    void look_for_gap(int section, int at, Ranges ranges) {
        const Code& code = program_.scene(section).code;
        const Step& step = item(code, at);
        if (const Stand* foot = as_foot(step)) {
            if (is_closed(*foot, ranges)) stuck_.try_emplace(section, Stuck{section});
            return;
        }
        const Set& roll = std::get<Set>(step.kind);
        Values values;
        for (const Range range : ranges) values.push_back(range.low);
        bool known = true;
        each_read(step, [&](int variable, int /*rule*/) {
            known = known && item(ranges, variable) == exactly(item(values, variable));
        });
        constexpr int largest_roll = 2000;
        bool small = true;
        each_part(roll.amount, [&](const Amount& part) {
            small = small && (!has_dice(part) || range_of(part, ranges, program_).high <= largest_roll);
        });
        if (!known || !small) return;
        for (const auto& [value, chance] : outcomes_of(roll.amount, values)) {
            item(ranges, roll.variable) = exactly(value);
            if (!ends_stuck(code, at + 1, ranges)) continue;
            Stuck& stuck = stuck_.try_emplace(section, Stuck{section}).first->second;
            if (roll.variable == roll_variable) stuck.rolls.push_back(value);
        }
    }

    void find_idle() {
        std::vector<std::vector<int>> gained(program_.variables.size());
        std::vector<std::vector<int>> read(gained.size());
        std::vector<bool> excused(gained.size()); // a use can be made anywhere
        for (const Use& use : program_.uses) {
            item(excused, use.variable) = true;
            for (const Step& step : use.code)
                each_read(step, [&](int variable, int /*rule*/) { item(excused, variable) = true; });
        }
        std::vector<int> anywhere; // what the sheet itself leads to
        for (const int section : flow_.order) {
            if (item(flow_.backward, section).empty() && section != program_.start) anywhere.push_back(section);
            for (const Step& step : program_.scene(section).code) {
                each_read(step, [&](int variable, int /*rule*/) { item(read, variable).push_back(section); });
                if (const auto* set = step.as<Set>(); set != nullptr && set->amount != number(0))
                    item(gained, set->variable).push_back(section);
            }
        }
        for (const Variable& score : program_.variables)
            if (score.zero != none) anywhere.push_back(score.zero);
        for (int variable = 0; variable < count(gained); ++variable) {
            std::vector<int>& from = item(gained, variable);
            if (!program_.variable(variable).is_found() || from.empty() || item(excused, variable)) continue;
            for (const int section : anywhere) from.push_back(section);
            if (!leads(from, item(read, variable))) faults_.idle.push_back(variable);
        }
    }

    [[nodiscard]] bool leads(std::vector<int> waiting, const std::vector<int>& goals) const {
        std::vector<bool> seen(program_.scenes.size());
        while (!waiting.empty() && !goals.empty()) {
            const int section = waiting.back();
            waiting.pop_back();
            if (item(seen, section)) continue;
            item(seen, section) = true;
            waiting.insert(waiting.end(), item(flow_.onward, section).begin(), item(flow_.onward, section).end());
        }
        return std::ranges::any_of(goals, [&](int goal) { return item(seen, goal); });
    }

    const Program& program_;
    const Flow& flow_;
    Distributions dice_;
    Faults faults_;
    std::map<std::tuple<int, int, int>, bool> held_;
    std::map<std::pair<int, int>, Ranges> kept_; // at each roll and each foot
    std::map<int, Stuck> stuck_;
};

} // namespace

Faults find_faults(const Program& program, const Flow& flow) { return FaultFinder(program, flow).run(); }

} // namespace tabook::rules
