#include "rules/solver/stuck_ways.hpp"

#include "rules/solver/fights.hpp"

#include <map>

namespace tabook::rules {

std::vector<StuckWay> ways_to_be_stuck(Context& context, const std::vector<Values>& heroes,
                                       const std::set<int>& sections) {
    constexpr std::size_t most_states = 1'500'000;
    States states(context.flow, context.liveness);
    Fights fights(context);
    Runner runner(
        context, states, [&](const State& state, const Runner::Exit& on_end) { return fights.resolve(state, on_end); },
        [](const State& state) { return state.step == 0; });
    // Ids count up, so to take them in order is to search breadth first. A first state's origin is its hero.
    std::vector<StateId> origins(2);
    Outcomes outcomes;
    for (StateId hero = 0; hero < heroes.size() && !sections.empty(); ++hero) {
        runner.begin(heroes[hero], outcomes);
        origins.resize(states.size(), hero);
    }
    const std::size_t firsts = states.size();
    std::map<int, StuckWay> found;
    for (StateId id = lost + 1; id < std::min(states.size(), most_states) && found.size() < sections.size(); ++id) {
        const State state = states[id];
        const std::vector<Action> actions = runner.actions(state);
        try {
            outcomes.clear();
            for (const Action action : actions) runner.act(state, action, outcomes);
        } catch (const TooMuch&) {
            outcomes.clear();
        }
        origins.resize(states.size(), id);
        if (!actions.empty() || !sections.contains(state.section) || found.contains(state.section)) continue;

        StuckWay& stuck = found[state.section] = {state.section};
        StateId at = id;
        for (; at >= firsts; at = origins[at])
            if (const State there = states[at];
                there.step == 0 && (stuck.way.empty() || stuck.way.back() != there.section))
                stuck.way.push_back(there.section);
        if (stuck.way.empty() || stuck.way.back() != context.program.start) stuck.way.push_back(context.program.start);
        std::ranges::reverse(stuck.way);
        stuck.hero = heroes[origins[at]];
        each_read(step_at(context.program, state), [&](int variable, int /*rule*/) {
            const std::pair held(variable, item(state.values, variable));
            if (std::ranges::find(stuck.holding, held) == stuck.holding.end()) stuck.holding.push_back(held);
        });
    }
    std::vector<StuckWay> ways;
    for (const int section : sections) ways.push_back(found.contains(section) ? found[section] : StuckWay{section});
    return ways;
}

} // namespace tabook::rules
