#include "rules/machine.hpp"

#include <algorithm>

namespace tabook::rules {

std::vector<int> Program::variables_of(Variable::Kind kind) const {
    std::vector<int> found;
    for (std::size_t i = 0; i < variables.size(); ++i)
        if (variables[i].kind == kind) found.push_back(static_cast<int>(i));
    return found;
}

int assign(const Program& program, Values& values, int variable, int value) {
    const Variable& own = program.variable(variable);
    const int before = item(values, variable);
    const int after = std::max(own.min, std::min(value, own.capped ? item(values, start_of(variable)) : own.max));
    item(values, variable) = after;
    if (own.kind == Variable::Kind::start)
        return assign(program, values, score_of(variable), item(values, score_of(variable)));
    return before > 0 && after <= 0 ? own.zero : none;
}

void begin_with(const Program& program, Values& values, int variable, int value) {
    if (program.variable(variable).kind == Variable::Kind::score) assign(program, values, start_of(variable), value);
    assign(program, values, variable, value);
}

void enter(const Program& program, State& state, int section) {
    state.section = section;
    state.step = 0;
    for (std::size_t i = 0; i < state.values.size(); ++i)
        if (program.variables[i].is_passing()) state.values[i] = 0;
}

const Step& step_at(const Program& program, const State& state) {
    return item(program.scene(state.section).code, state.step);
}

std::vector<Action> actions_at(const Program& program, const State& state) {
    const auto holds = [&](const Amount& amount) { return evaluate(amount, state.values, program.tables) != 0; };
    std::vector<Action> actions;
    step_at(program, state)
        .visit(
            [&](const Ask& ask) {
                if (holds(ask.open)) actions.push_back({Action::Kind::yes});
                actions.push_back({Action::Kind::no});
            },
            [&](const Stand& stand) {
                for (int i = 0; i < count(stand.options); ++i)
                    if (holds(item(stand.options, i).open)) actions.push_back({Action::Kind::option, i});
                if (stand.onward != none) actions.push_back({Action::Kind::read_on});
                for (int i = 0; stand.usable && i < count(program.uses); ++i)
                    if (holds(item(program.uses, i).open)) actions.push_back({Action::Kind::use, i});
            },
            [](const Effect auto&) {}, [](const Display auto&) {});
    return actions;
}

bool is_stuck(const Program& program, const State& state) {
    return program.scene(state.section).end == Scene::End::no && step_at(program, state).is_decision() &&
           actions_at(program, state).empty();
}

int step_after(const Step& step, const State& state, Action action) {
    return step.visit([&](const Ask& ask) { return action.kind == Action::Kind::yes ? state.step + 1 : ask.declined; },
                      [&](const Stand& stand) {
                          if (action.kind == Action::Kind::option) return item(stand.options, action.index).to;
                          return action.kind == Action::Kind::use ? stand.again : stand.onward;
                      },
                      [](const Effect auto&) { return none; }, [](const Display auto&) { return none; });
}

int execute(const Program& program, const Step& step, Values& values, int& at, const Die& die) {
    int section = none;
    ++at;
    step.visit(
        [&](const Set& set) {
            section = assign(program, values, set.variable, evaluate(set.amount, values, program.tables, die));
        },
        [&](const Unless& unless) {
            if (evaluate(unless.condition, values, program.tables) == 0) at = unless.to;
        },
        [&](const Jump& jump) { at = jump.to; }, [&](const Leave& leave) { section = leave.section; },
        [](const Decision auto&) {}, [](const Display auto&) {});
    return section;
}

Values Machine::roll_hero() const {
    Values values(program_.variables.size());
    for (const Beginning& each : program_.beginnings)
        begin_with(program_, values, each.variable, evaluate(each.amount, values, program_.tables, die_));
    return values;
}

std::vector<Action> Machine::advance(State& state) const {
    constexpr int most_steps = 200'000;
    for (int steps = 0; steps < most_steps && program_.scene(state.section).end == Scene::End::no; ++steps) {
        const Step& step = step_at(program_, state);
        if (witness_) witness_(state, step);
        if (!step.is_decision()) {
            const int section = execute(program_, step, state.values, state.step, die_);
            if (section != none) enter(program_, state, section);
            continue;
        }
        std::vector<Action> actions = actions_at(program_, state);
        if (actions.size() != 1 || (actions[0].kind != Action::Kind::read_on && actions[0].kind != Action::Kind::no))
            return actions;
        state.step = step_after(step, state, actions[0]);
    }
    return {};
}

void Machine::act(State& state, Action action) const {
    state.step = step_after(step_at(program_, state), state, action);
    if (action.kind != Action::Kind::use) return;
    const Code& code = item(program_.uses, action.index).code;
    for (int at = 0; at < count(code);) {
        const int section = execute(program_, item(code, at), state.values, at, die_);
        if (section != none) return enter(program_, state, section);
    }
}

} // namespace tabook::rules
