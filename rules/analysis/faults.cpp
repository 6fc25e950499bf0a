#include "rules/analysis/faults.hpp"

#include "rules/analysis/distribution.hpp"
#include "rules/analysis/reach.hpp"
#include "rules/luck.hpp"

#include <future>
#include <map>

namespace tabook::rules {
namespace {

using Do = Step::Do;

bool is_found(const Variable& variable) {
    return variable.kind == Variable::Kind::item || variable.kind == Variable::Kind::codeword;
}

/// Calls `visit` on each variable that a step reads, with the rule that does.
void each_read(const Step& step, const auto& visit) {
    const auto in = [&](const Amount& amount, int rule) {
        each_part(amount, [&](const Amount& part) {
            if (part.op == Op::variable) visit(part.value, rule);
        });
    };
    in(step.amount, step.rule);
    for (const Option& option : step.options) in(option.open, option.rule);
}

/// A reader who does get stuck is proof.
std::map<int, Stuck> stuck_in_random_plays(const Program& program, const Flow& flow) {
    long steps = 2000 + 8L * flow.points();
    std::map<int, Stuck> stuck;
    Luck luck;
    const Machine machine(program, luck.die(), [&](const State&, const Step&) { --steps; });
    while (--steps > 0) {
        State state{with_random_talents(program, machine.roll_hero(), luck), program.start};
        std::vector<Action> actions;
        for (int moves = 0; moves < 200 && !(actions = machine.advance(state)).empty(); ++moves)
            machine.act(state, actions[luck.below(actions.size())]);
        if (is_stuck(program, state)) stuck.try_emplace(state.section, Stuck{state.section, {}, state.values});
    }
    return stuck;
}

class FaultFinder {
  public:
    FaultFinder(const Program& program, const Flow& flow) : program_(program), flow_(flow), dice_(program) {}

    Faults run() && {
        auto played = std::async([this] { return stuck_in_random_plays(program_, flow_); });
        faults_.passed.resize(static_cast<std::size_t>(flow_.points()));
        watch_ranges(program_, flow_, hero_ranges(program_),
                     [this](int section, int step, const Ranges& ranges) { watch(section, step, ranges); });
        for (const auto& [read, held] : held_)
            if (!held) faults_.never_held.insert(read);
        for (const auto& [place, ranges] : kept_) look_for_gap(place.first, place.second, ranges);
        stuck_.merge(played.get());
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
            if (rule != none && is_found(program_.variable(variable)))
                held_[{section, rule, variable}] |= item(ranges, variable).high > 0;
        });
        const bool rolls =
            step.what == Do::set && program_.variable(step.variable).is_passing() && has_dice(step.amount);
        if (rolls || (step.what == Do::stand && step.to == none)) absorb(kept_[{section, at}], ranges);
    }

    /// Whether a reader who is within these ranges can surely go on from here to the foot, and finds nothing open.
    [[nodiscard]] bool ends_stuck(const Code& code, int at, Ranges ranges) const {
        for (int doubtful_until = 0;; ++at) {
            const Step& step = item(code, at);
            const bool sure = at >= doubtful_until;
            const Range amount = range_of(step.amount, ranges, program_);
            if (step.what == Do::leave || (step.what == Do::stand && !sure) ||
                (step.what == Do::unless && step.to <= at))
                return false;
            if (step.what == Do::stand && step.to == none) return is_closed(step, ranges);
            if (step.what == Do::set) {
                const Range before = item(ranges, step.variable);
                assign_range(program_, ranges, step.variable, amount);
                Range& after = item(ranges, step.variable);
                if (program_.variable(step.variable).zero != none && after.high <= 0) return false;
                if (!sure) after = hull(after, before);
            } else if (step.what == Do::unless && amount != exactly(0)) {
                if (amount.holds(0)) doubtful_until = std::max(doubtful_until, step.to);
            } else if (!step.only_shows()) {
                if (step.to <= at) return false;
                at = step.to - 1;
            }
        }
    }

    [[nodiscard]] bool is_closed(const Step& foot, const Ranges& ranges) const {
        const auto closed = [&](const Amount& open) { return range_of(open, ranges, program_) == exactly(0); };
        // An offer or a use might change what the choices ask.
        const bool asks_sheet = std::ranges::any_of(foot.options, [&](const Option& option) {
            bool asks = false;
            each_part(option.open, [&](const Amount& part) {
                asks = asks || (part.op == Op::variable && !program_.variable(part.value).is_passing());
            });
            return asks;
        });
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
        if (step.what == Do::stand) {
            if (is_closed(step, ranges)) stuck_.try_emplace(section, Stuck{section});
            return;
        }
        Values values;
        for (const Range range : ranges) values.push_back(range.low);
        bool known = true;
        each_read(step, [&](int variable, int /*rule*/) {
            known = known && item(ranges, variable) == exactly(item(values, variable));
        });
        constexpr int largest_roll = 2000;
        bool small = true;
        each_part(step.amount, [&](const Amount& part) {
            small = small && (!has_dice(part) || range_of(part, ranges, program_).high <= largest_roll);
        });
        if (!known || !small) return;
        for (const auto& [value, chance] : outcomes_of(step.amount, values)) {
            item(ranges, step.variable) = exactly(value);
            if (!ends_stuck(code, at + 1, ranges)) continue;
            Stuck& stuck = stuck_.try_emplace(section, Stuck{section}).first->second;
            if (step.variable == roll_variable) stuck.rolls.push_back(value);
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
                if (step.what == Do::set && step.amount != number(0)) item(gained, step.variable).push_back(section);
            }
        }
        for (const Variable& score : program_.variables)
            if (score.zero != none) anywhere.push_back(score.zero);
        for (int variable = 0; variable < count(gained); ++variable) {
            std::vector<int>& from = item(gained, variable);
            if (!is_found(program_.variable(variable)) || from.empty() || item(excused, variable)) continue;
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
