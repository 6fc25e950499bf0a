#include "rules/machine.hpp"

#include <algorithm>

namespace tabook::rules {

namespace {

std::vector<Action> drops_at(const Program& program, const Drop& drop, const Values& values) {
    const auto value_of = [&](const Amount& amount) { return evaluate(amount, values, program.tables); };
    const bool fitting = drop.kind == none;
    for (const int index : kinds_of(program, drop)) {
        const ItemKind& kind = item(program.kinds, index);
        if (fitting && value_of(program.of_kind(Op::places, index)) <= value_of(kind.limit.value())) continue;
        std::vector<Action> drops;
        for (const Member& member : *kind.members)
            if (item(values, member.variable) > 0 && (member.size > 0 || !fitting))
                drops.push_back({Action::Kind::drop, member.variable});
        if (!drops.empty()) return drops;
    }
    return {{Action::Kind::read_on}};
}

} // namespace

std::vector<int> kinds_of(const Program& program, const Drop& drop) {
    if (drop.kind != none) return {drop.kind};
    std::vector<int> limited;
    for (int kind = 0; kind < count(program.kinds); ++kind)
        if (item(program.kinds, kind).limit) limited.push_back(kind);
    return limited;
}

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
            [&](const Drop& drop) { actions = drops_at(program, drop, state.values); }, [](const Effect auto&) {},
            [](const Display auto&) {});
    return actions;
}

bool is_stuck(const Program& program, const State& state) {
    return program.scene(state.section).end == Scene::End::no && step_at(program, state).is_decision() &&
           actions_at(program, state).empty();
}

bool take(const Program& program, State& state, Action action) {
    using Kind = Action::Kind;
    state.step = step_at(program, state)
                     .visit([&](const Ask& ask) { return action.kind == Kind::yes ? state.step + 1 : ask.declined; },
                            [&](const Stand& stand) {
                                if (action.kind == Kind::option) return item(stand.options, action.index).to;
                                return action.kind == Kind::use ? stand.again : stand.onward;
                            },
                            [&](const Drop& drop) {
                                return action.kind == Kind::drop && drop.kind == none ? state.step : state.step + 1;
                            },
                            [](const Effect auto&) { return none; }, [](const Display auto&) { return none; });
    if (action.kind != Kind::drop) return false;
    const int section = assign(program, state.values, action.index, item(state.values, action.index) - 1);
    if (section != none) enter(program, state, section);
    return section != none;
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
        if (actions.size() != 1 || actions[0].kind == Action::Kind::option || actions[0].kind == Action::Kind::use)
            return actions;
        take(program_, state, actions[0]);
    }
    return {};
}

void Machine::act(State& state, Action action) const {
    take(program_, state, action);
    if (action.kind != Action::Kind::use) return;
    const Code& code = item(program_.uses, action.index).code;
    for (int at = 0; at < count(code);) {
        const int section = execute(program_, item(code, at), state.values, at, die_);
        if (section != none) return enter(program_, state, section);
    }
}

} // namespace tabook::rules
