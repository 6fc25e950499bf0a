#include "rules/iteration/runner.hpp"

#include <utility>

namespace tabook::rules {

std::vector<Action> Runner::actions(const State& state) const {
    if (program_.scene(state.section).end != Scene::End::no) return {};
    return step_at(program_, state).is_decision() ? actions_at(program_, state) : std::vector<Action>(1);
}

double Runner::act(const State& state, Action action, const Outcome& outcome) {
    outcome_ = &outcome;
    omitted_ = 0;
    dice_.tidy();
    budget_.spend(1);
    begin({state}, action);
    budget_.spend(dice_.take_work());
    return omitted_;
}

void Runner::begin(Run run, Action action) {
    State& state = run.state;
    const Step& step = step_at(program_, state);
    const int from = state.step;
    if (const Set* set = step.as_roll()) return roll(run, *set);
    bool has_left = false;
    if (step.is_decision()) {
        has_left = take(program_, state, action);
    } else if (const int section = execute(program_, step, state.values, state.step); section != none) {
        enter(program_, state, section);
        has_left = true;
    }
    if (has_left) return (*outcome_)(state, 1);
    run.has_looped = action.kind == Action::Kind::use || action.kind == Action::Kind::drop;
    if (action.kind == Action::Kind::use) return use(std::move(run), item(program_.uses, action.index).code, 0);
    go_on(std::move(run), from);
}

void Runner::go_on(Run run, int from) {
    budget_.spend(1);
    for (State& state = run.state;;) {
        const Step& step = step_at(program_, state);
        const bool loops = state.step <= from;
        const bool begins_fight = !loops && model_.is_loop_top(model_.point(state));
        if (begins_fight || (loops && run.has_looped) || (stops_ && stops_(state))) break;
        run.has_looped = run.has_looped || loops;
        from = state.step;
        if (step.is_decision()) {
            const std::vector<Action> open = actions_at(program_, state);
            if (open.size() != 1 || (open[0].kind != Action::Kind::read_on && open[0].kind != Action::Kind::no)) break;
            take(program_, state, open[0]);
        } else if (const Set* set = step.as_roll()) {
            if (run.has_rolled) break;
            return roll(run, *set);
        } else if (const int section = execute(program_, step, state.values, state.step); section != none) {
            enter(program_, state, section);
            break;
        }
    }
    (*outcome_)(run.state, run.chance);
}

void Runner::roll(const Run& run, const Set& set) {
    // Outcomes that differ in nothing that matters are one.
    const Variable& own = program_.variable(set.variable);
    const Range live = item(model_.liveness.at(model_.point(run.state) + 1), set.variable);
    const Range distinct = own.kind == Variable::Kind::start ? anything
                           : own.zero != none                ? hull({own.min, 1}, live)
                           : live.empty()                    ? exactly(0)
                                                             : live;
    const Distribution& values = dice_.of(set.amount, run.state.values);
    double chance = 0;
    int cases = 0;
    for (auto each = values.begin(); each != values.end(); ++each) {
        chance += each->second;
        if (each + 1 != values.end() && distinct.nearest(each[1].first) == distinct.nearest(each->first)) continue;
        Run next{run.state, run.chance * std::exchange(chance, 0), true, run.has_looped};
        ++next.state.step;
        ++cases;
        const int section = assign(program_, next.state.values, set.variable, each->first);
        if (section == none) {
            go_on(std::move(next), run.state.step);
            continue;
        }
        enter(program_, next.state, section);
        (*outcome_)(next.state, next.chance);
    }
    // The rarest throws matter only if they may lead somewhere else than all the others.
    if (cases <= distinct.high - distinct.low && has_rare_outcomes(set.amount, run.state.values, program_))
        omitted_ += run.chance * most_omitted;
}

void Runner::use(Run run, const Code& code, int at) {
    budget_.spend(1);
    const auto after = [&](Run next, int section, int onward) {
        if (section == none) return use(std::move(next), code, onward);
        enter(program_, next.state, section);
        (*outcome_)(next.state, next.chance);
    };
    if (at == count(code)) return go_on(std::move(run), none);
    if (const Set* set = item(code, at).as_roll()) {
        if (has_rare_outcomes(set->amount, run.state.values, program_)) omitted_ += run.chance * most_omitted;
        for (const auto& [value, chance] : dice_.of(set->amount, run.state.values)) {
            Run next{run.state, run.chance * chance, true, true};
            const int section = assign(program_, next.state.values, set->variable, value);
            after(std::move(next), section, at + 1);
        }
        return;
    }
    const int section = execute(program_, item(code, at), run.state.values, at);
    after(std::move(run), section, at);
}

} // namespace tabook::rules
