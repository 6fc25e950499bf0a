#include "rules/solver/runner.hpp"

#include <utility>

namespace tabook::rules {
namespace {

constexpr long long most_steps = 3'000'000; // for one action

bool has_roll(const Step& step) { return step.is<Set>() && has_dice(step.as<Set>()->amount); }

} // namespace

Context::Context(Program game, const Ranges& heroes)
    : program(std::move(game)), flow(program), liveness(program, flow, heroes), dice(program),
      passed(static_cast<std::size_t>(flow.points())) {
    for (const Scene& scene : program.scenes) {
        for (const Step& step : scene.code) rolls.push_back(has_roll(step));
        rolling.push_back(std::ranges::any_of(scene.code, has_roll));
    }
}

std::vector<Action> Runner::actions(const State& state) const {
    return step_at(program_, state).is_decision() ? actions_at(program_, state) : std::vector<Action>(1);
}

void Runner::begin(const Values& hero, Outcomes& out) {
    out_ = &out;
    allowance_ = most_steps;
    go({{hero, program_.start}});
}

void Runner::act(const State& state, Action action, Outcomes& out) {
    out_ = &out;
    allowance_ = most_steps;
    Run run{state};
    const Step& step = step_at(program_, state);
    if (!step.is_decision()) {
        const bool goes_on = perform(run, step);
        if (goes_on) go(std::move(run));
        return;
    }
    run.looped = take(program_, run.state, action);
    if (action.kind != Action::Kind::use) return go(std::move(run));
    run.looped = true;
    use(std::move(run), item(program_.uses, action.index).code, 0);
}

void Runner::spend() {
    ++context_.work;
    --allowance_;
    if (allowance_ < 0) throw TooMuch{};
}

bool Runner::stops_at(const Run& run, const Step& step) const {
    if (stops_ && stops_(run.state)) return true;
    return step.is_decision() ? run.looped : run.branched && rolls_at(run.state.section, run.state.step);
}

void Runner::go(Run run) {
    for (State& state = run.state;; spend()) {
        item(context_.passed, context_.flow.point(state.section, state.step)) = true;
        if (const Scene::End end = program_.scene(state.section).end; end != Scene::End::no)
            return out_->push_back({end == Scene::End::victory ? won : lost, run.chance});
        const Step& step = step_at(program_, state);
        // Ways meet at such a section, and every loop through sections has one. Without dice, its first stand will do.
        if (state.step == 0 &&
            (item(context_.flow.backward, state.section).size() != 1 || state.section == program_.start)) {
            if (run.looped || item(context_.rolling, state.section)) break;
            run.looped = true;
        }
        if (stops_at(run, step)) break;
        if (step.is_decision()) {
            const std::vector<Action> open = actions_at(program_, state);
            if (open.size() != 1 || open[0].kind == Action::Kind::use) break;
            run.looped |= take(program_, state, open[0]);
        } else if (!perform(run, step)) {
            return;
        }
    }
    out_->push_back({states_.add(run.state), run.chance});
}

bool Runner::perform(Run& run, const Step& step) {
    State& state = run.state;
    const auto go_on = [&](std::variant<StateId, State> end, double chance) {
        if (const auto* ending = std::get_if<StateId>(&end)) return out_->push_back({*ending, run.chance * chance});
        go({std::get<State>(std::move(end)), run.chance * chance, true, true});
    };
    const auto* set = step.as<Set>();
    if (set != nullptr && set->variable == round_variable && shortcut_) {
        const bool resolved = shortcut_(state, go_on);
        if (resolved) return false;
    }
    if (set != nullptr && rolls_at(state.section, state.step)) {
        ++state.step;
        split(run, *set);
        return false;
    }
    const int at = state.step;
    const int section = execute(program_, step, state.values, state.step);
    // A score that runs out may lead anywhere.
    run.looped |= section == none ? state.step <= at : set != nullptr;
    if (section != none) enter(program_, state, section);
    return true;
}

void Runner::split(const Run& run, const Set& roll) {
    // Outcomes that differ in nothing that matters are one.
    const Variable& own = program_.variable(roll.variable);
    const Range live_range = item(context_.liveness.at(run.state.section, run.state.step), roll.variable);
    const Range distinct = own.kind == Variable::Kind::start ? anything
                           : own.zero != none   ? hull({own.min, 1}, live_range.empty() ? exactly(1) : live_range)
                           : live_range.empty() ? exactly(0)
                                                : live_range;
    const Distribution& values = context_.dice.of(roll.amount, run.state.values);
    double chance = 0;
    for (auto each = values.begin(); each != values.end(); ++each) {
        chance += each->second;
        if (each + 1 != values.end() && distinct.nearest(each[1].first) == distinct.nearest(each->first)) continue;
        Run next{run.state, run.chance * std::exchange(chance, 0), true, run.looped};
        const int section = assign(program_, next.state.values, roll.variable, each->first);
        if (section != none) enter(program_, next.state, section);
        next.looped |= section != none;
        go(std::move(next));
    }
}

void Runner::use(Run run, const Code& code, int at) {
    for (; at < count(code); spend()) {
        if (const auto* set = item(code, at).as<Set>()) {
            for (const auto& [value, chance] : context_.dice.of(set->amount, run.state.values)) {
                Run next{run.state, run.chance * chance, true, true};
                const int section = assign(program_, next.state.values, set->variable, value);
                if (section != none) enter(program_, next.state, section);
                use(std::move(next), code, section == none ? at + 1 : count(code));
            }
            return;
        }
        const int section = execute(program_, item(code, at), run.state.values, at);
        if (section == none) continue;
        enter(program_, run.state, section);
        break;
    }
    go(std::move(run));
}

} // namespace tabook::rules
