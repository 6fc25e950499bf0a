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
    const auto index = static_cast<std::size_t>(variable);
    const Variable& bounds = program.variables[index];
    const int before = values[index];
    values[index] = std::max(bounds.min, std::min(value, bounds.capped ? values[index + 1] : bounds.max));
    if (bounds.kind == Variable::Kind::start) return assign(program, values, variable - 1, values[index - 1]);
    return before > 0 && values[index] <= 0 ? bounds.zero : none;
}

void begin_with(const Program& program, Values& values, int variable, int value) {
    if (program.variables[static_cast<std::size_t>(variable)].kind == Variable::Kind::score)
        assign(program, values, variable + 1, value);
    assign(program, values, variable, value);
}

void enter(const Program& program, State& state, int section) {
    state.section = section;
    state.step = 0;
    for (std::size_t i = 0; i < state.values.size(); ++i)
        if (program.variables[i].is_passing()) state.values[i] = 0;
}

const Step& step_at(const Program& program, const State& state) {
    return program.scenes[static_cast<std::size_t>(state.section)].code[static_cast<std::size_t>(state.step)];
}

std::vector<Action> actions_at(const Program& program, const State& state) {
    const Step& step = step_at(program, state);
    const auto holds = [&](const Amount& amount) { return evaluate(amount, state.values, program.tables) != 0; };
    std::vector<Action> actions;
    if (step.what == Step::Do::ask) {
        if (holds(step.amount)) actions.push_back({Action::Kind::yes});
        actions.push_back({Action::Kind::no});
        return actions;
    }
    for (std::size_t i = 0; i < step.options.size(); ++i)
        if (holds(step.options[i].open)) actions.push_back({Action::Kind::option, static_cast<int>(i)});
    if (step.to != none) actions.push_back({Action::Kind::read_on});
    for (std::size_t i = 0; step.usable && i < program.uses.size(); ++i)
        if (holds(program.uses[i].open)) actions.push_back({Action::Kind::use, static_cast<int>(i)});
    return actions;
}

bool is_stuck(const Program& program, const State& state) {
    return program.scene(state.section).end == Scene::End::no && step_at(program, state).what == Step::Do::stand &&
           actions_at(program, state).empty();
}

int step_after(const Step& step, const State& state, Action action) {
    if (action.kind == Action::Kind::option) return step.options[static_cast<std::size_t>(action.index)].to;
    return action.kind == Action::Kind::yes ? state.step + 1 : step.to;
}

Values Machine::roll_hero() const {
    Values values(program_.variables.size());
    for (const Beginning& each : program_.beginnings)
        begin_with(program_, values, each.variable, evaluate(each.amount, values, program_.tables, die_));
    return values;
}

int Machine::perform(const Step& step, Values& values, int& at) const {
    ++at;
    switch (step.what) {
    case Step::Do::set:
        return assign(program_, values, step.variable, evaluate(step.amount, values, program_.tables, die_));
    case Step::Do::leave: return step.to;
    case Step::Do::jump: at = step.to; break;
    case Step::Do::unless: at = evaluate(step.amount, values, program_.tables) != 0 ? at : step.to; break;
    default: break;
    }
    return none;
}

std::vector<Action> Machine::advance(State& state) const {
    constexpr int most_steps = 200'000;
    for (int steps = 0;
         steps < most_steps && program_.scenes[static_cast<std::size_t>(state.section)].end == Scene::End::no;
         ++steps) {
        const Step& step = step_at(program_, state);
        if (witness_) witness_(state, step);
        if (!step.is_decision()) {
            if (const int section = perform(step, state.values, state.step); section != none)
                enter(program_, state, section);
            continue;
        }
        std::vector<Action> actions = actions_at(program_, state);
        if (actions.size() != 1 || (actions[0].kind != Action::Kind::read_on && actions[0].kind != Action::Kind::no))
            return actions;
        state.step = step.to;
    }
    return {};
}

void Machine::act(State& state, Action action) const {
    const Step& step = step_at(program_, state);
    if (action.kind != Action::Kind::use) {
        state.step = step_after(step, state, action);
        return;
    }
    const Code& code = program_.uses[static_cast<std::size_t>(action.index)].code;
    state.step = step.variable;
    for (int at = 0; at < static_cast<int>(code.size());)
        if (const int section = perform(code[static_cast<std::size_t>(at)], state.values, at); section != none)
            return enter(program_, state, section);
}

} // namespace tabook::rules
