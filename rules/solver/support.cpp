#include "rules/solver/support.hpp"

namespace tabook::rules {

Values Support::live_values(const State& state) const {
    const Ranges& live = model_.liveness.at(model_.point(state));
    Values values{model_.point(state)};
    for (std::size_t i = 0; i < live.size(); ++i)
        if (!live[i].empty()) values.push_back(state.values[i]);
    return values;
}

std::vector<Support::Event> Support::winning_play(const Player& player, RandomSource& random, long long& steps) const {
    std::vector<Event> events;
    std::map<Values, std::size_t> visits; // the decisions since the last dice, each with the number of events before it
    const auto die = [&, cast = random.die()](int sides) {
        visits.clear();
        return cast(sides);
    };
    const Machine machine(model_.program, die, [&](const State& state, const Step&) {
        ++steps;
        if (state.step == 0) events.push_back({state, std::nullopt});
    });
    const auto choose = [&](const State& state, const std::vector<Action>& open) {
        // A round trip that has changed nothing is forgotten.
        const std::size_t before = visits.try_emplace(live_values(state), events.size()).first->second;
        std::erase_if(visits, [&](const auto& visit) { return visit.second > before; });
        events.resize(before);
        const Action action = player.choose(state, open, random);
        events.push_back({state, action});
        return action;
    };
    if (!has_won(model_.program, play(model_.program, machine, player.hero(random), choose))) events.clear();
    return events;
}

void Support::add(const Event& event) {
    if (!event.action) {
        Ranges held;
        held.reserve(event.state.values.size());
        for (const int value : event.state.values) held.push_back(exactly(value));
        absorb(item(held_, event.state.section), held);
    } else if (event.action->kind == Action::Kind::use) {
        uses_.insert(event.action->index);
    } else if (event.action->kind == Action::Kind::option || event.action->kind == Action::Kind::yes) {
        options_.emplace(model_.point(event.state), event.action->index);
    }
}

long long Support::watch(const Player& player) {
    constexpr int fewest_wins = 40; // with fewer, it watches for longer
    RandomSource random;
    long long steps = 0;
    for (int wins = 0; steps + player.thought() < player.steps * (wins < fewest_wins ? 3 : 1); ++steps) {
        const std::vector<Event> events = winning_play(player, random, steps);
        wins += events.empty() ? 0 : 1;
        for (const Event& event : events) add(event);
    }
    return steps + player.thought();
}

Restriction Support::restriction(const Ranges& heroes, const Fights& fights) const {
    Restriction part{model_.program, held_};
    for (int section = 0; section < count(part.program.scenes); ++section) {
        Code& code = item(part.program.scenes, section).code;
        for (int at = 0; at < count(code); ++at) {
            // The rounds of a fight are listed for the whole game, so only the ways out of it can be closed.
            const bool is_in_fight = fights.around({{}, section, at}) != nullptr;
            const auto close = [&](Amount& open, int index, bool leaves) {
                if (!options_.contains({model_.flow.point(section, at), index}) && (leaves || !is_in_fight))
                    open = number(0);
            };
            if (auto* ask = item(code, at).as<Ask>()) close(ask->open, 0, false);
            if (auto* stand = item(code, at).as<Stand>())
                for (int i = 0; i < count(stand->options); ++i)
                    close(item(stand->options, i).open, i, item(stand->options, i).kind == Option::Kind::choice);
        }
    }
    for (int use = 0; use < count(part.program.uses); ++use)
        if (!uses_.contains(use)) item(part.program.uses, use).open = number(0);
    for (Ranges& held : part.held)
        for (std::size_t i = 0; i < held.size(); ++i)
            if (heroes[i].low < heroes[i].high) held[i] = anything;
    return part;
}

} // namespace tabook::rules
