#include "rules/solver/runner.hpp"

#include <utility>

namespace tabook::rules {
namespace {

using Do = Step::Do;
constexpr long long most_steps = 3'000'000; // for one action

} // namespace

Ground::Ground(Program game, const Ranges& heroes)
    : program(std::move(game)), flow(program), needs(program, flow, heroes), dice(program),
      passed(static_cast<std::size_t>(flow.points())) {
    for (const Scene& scene : program.scenes) {
        for (const Step& step : scene.code) rolls.push_back(has_dice(step.amount));
        rolling.push_back(std::ranges::any_of(scene.code, has_dice, &Step::amount));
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
    if (action.kind == Action::Kind::use) {
        run.state.step = step.variable;
        run.looped = true;
        return use(std::move(run), item(program_.uses, action.index).code, 0);
    }
    if (step.is_decision())
        run.state.step = step_after(step, state, action);
    else if (!perform(run, step))
        return;
    go(std::move(run));
}

void Runner::spend() {
    ++ground_.work;
    if (--allowance_ < 0) throw TooMuch{};
}

bool Runner::stops_at(Run& run, const Step& step) const {
    const State& state = run.state;
    // Ways meet at such a section, and every loop through sections has one. Without dice, its first stand will do.
    if (state.step == 0 &&
        (item(ground_.flow.backward, state.section).size() != 1 || state.section == program_.start) &&
        (std::exchange(run.looped, true) || item(ground_.rolling, state.section)))
        return true;
    if (stops_ && stops_(state)) return true;
    if (step.what == Do::set) return run.branched && rolls_at(state.section, state.step);
    return run.looped && step.is_decision();
}

void Runner::go(Run run) {
    for (State& state = run.state;; spend()) {
        item(ground_.passed, ground_.flow.point(state.section, state.step)) = true;
        if (const Scene::End end = program_.scene(state.section).end; end != Scene::End::no)
            return out_->push_back({end == Scene::End::victory ? won : lost, run.chance});
        const Step& step = step_at(program_, state);
        if (stops_at(run, step)) break;
        if (step.is_decision()) {
            const std::vector<Action> open = actions_at(program_, state);
            if (open.size() != 1 || open[0].kind == Action::Kind::use) break;
            state.step = step_after(step, state, open[0]);
        } else if (!perform(run, step)) {
            return;
        }
    }
    out_->push_back({states_.add(run.state), run.chance});
}

void Runner::set(Run& run, int variable, int value) const {
    const int section = assign(program_, run.state.values, variable, value);
    if (section == none) return;
    enter(program_, run.state, section);
    run.looped = true;
}

bool Runner::perform(Run& run, const Step& step) {
    State& state = run.state;
    const auto go_on = [&](std::variant<StateId, State> end, double chance) {
        if (const auto* ending = std::get_if<StateId>(&end)) return out_->push_back({*ending, run.chance * chance});
        go({std::get<State>(std::move(end)), run.chance * chance, true, true});
    };
    if (step.what == Do::set && step.variable == round_variable && shortcut_ && shortcut_(state, go_on)) return false;
    const int at = state.step++;
    if (step.what == Do::leave) enter(program_, state, step.to);
    if (step.what == Do::jump ||
        (step.what == Do::unless && evaluate(step.amount, state.values, program_.tables) == 0)) {
        state.step = step.to;
        run.looped = run.looped || step.to <= at;
    }
    if (step.what != Do::set) return true;
    if (!rolls_at(state.section, at)) {
        set(run, step.variable, evaluate(step.amount, state.values, program_.tables));
        return true;
    }

    // Outcomes that differ in nothing that matters are one.
    const Variable& own = program_.variable(step.variable);
    const Range need = item(ground_.needs.at(state.section, state.step), step.variable);
    const Range distinct = own.kind == Variable::Kind::start ? anything
                           : own.zero != none                ? hull({own.min, 1}, need.empty() ? exactly(1) : need)
                           : need.empty()                    ? exactly(0)
                                                             : need;
    const Distribution& values = ground_.dice.of(step.amount, state.values);
    double chance = 0;
    for (auto each = values.begin(); each != values.end(); ++each) {
        chance += each->second;
        if (each + 1 != values.end() && distinct.nearest(each[1].first) == distinct.nearest(each->first)) continue;
        Run next{state, run.chance * std::exchange(chance, 0), true, run.looped};
        set(next, step.variable, each->first);
        go(std::move(next));
    }
    return false;
}

void Runner::use(Run run, const Code& code, int at) {
    for (; at < count(code); ++at, spend()) {
        const Step& step = item(code, at);
        if (step.what == Do::unless && evaluate(step.amount, run.state.values, program_.tables) == 0) at = step.to - 1;
        if (step.what == Do::leave) {
            enter(program_, run.state, step.to);
            break;
        }
        if (step.what != Do::set) continue;
        for (const auto& [value, chance] : ground_.dice.of(step.amount, run.state.values)) {
            Run next{run.state, run.chance * chance, true, true};
            const int section = assign(program_, next.state.values, step.variable, value);
            if (section != none) enter(program_, next.state, section);
            use(std::move(next), code, section == none ? at + 1 : count(code));
        }
        return;
    }
    go(std::move(run));
}

} // namespace tabook::rules
