#include "rules/iteration/rounds.hpp"

#include "rules/iteration/runner.hpp"

#include <numeric>
#include <utility>

namespace tabook::rules {
namespace {

constexpr int most_rounds = 300;
constexpr int fine_digits = 46;
constexpr StateId not_followed = ~0U;
constexpr std::size_t bytes_of_state = 400; // while it is being listed

} // namespace

int Fight::opening_count() const {
    long long all = 1;
    for (const auto& [variable, range] : openings)
        all = std::min<long long>(all * (range.high - range.low + 1LL), largest_value);
    return static_cast<int>(all);
}

void Fight::open(int index, Values& values) const {
    for (const auto& [variable, range] : openings) {
        item(values, variable) = range.low + index % (range.high - range.low + 1);
        index /= range.high - range.low + 1;
    }
}

Rounds::Rounds(const Model& model, const Program& program, const Fight& fight, const Values& parameters,
               Budget& budget) {
    const Layout& layout = model.layout;
    State first{model.liveness.stand_ins(), fight.section, fight.top};
    first.values.insert(first.values.end(), parameters.begin(), parameters.end());
    States& states = states_.emplace(model, fight.changed, first.values);
    for (int opening = 0; opening < fight.opening_count(); ++opening)
        for (int lane = layout.lanes.low; lane <= layout.lanes.high; ++lane) {
            fight.open(opening, first.values);
            if (layout.dense != none) item(first.values, layout.dense) = lane;
            openings.push_back(states.add(first));
        }
    Runner runner(model, program, budget, [&](const State& state) { return !fight.holds(state); });
    std::vector<Actions> graph;
    std::vector<bool> is_exit;
    for (StateId id = 0; id < states.size(); ++id) {
        if (bytes_of_state * states.size() > budget.memory) throw OverBudget{};
        const State state = states[id];
        Actions& actions = graph.emplace_back();
        is_exit.push_back(!fight.holds(state));
        if (is_exit.back()) {
            exits.push_back(state);
            continue;
        }
        for (const Action action : runner.actions(state)) {
            std::vector<Edge>& edges = actions.emplace_back();
            const auto add = [&](StateId to, double chance) {
                if (to == id || chance == 0) return; // a round in which nothing happens is only fought again
                budget.spend(count(edges) / 64);
                const auto known = std::ranges::find(edges, to, &Edge::to);
                (known != edges.end() ? *known : edges.emplace_back(Edge{to, 0})).chance += chance;
                is_whole = is_whole && to != not_followed;
            };
            const auto add_state = [&](const State& next, double chance) { add(states.add(next), chance); };
            add(not_followed,
                item(state.values, round_variable) > most_rounds ? 1 : runner.act(state, action, add_state));
            double sum = 0;
            for (const Edge& edge : edges) sum += edge.chance;
            for (Edge& edge : edges) edge.chance /= sum;
        }
    }
    put_in_order(graph, is_exit);
    if (!fight.has_decisions && !has_loops_) eliminate_states(budget);
}

void Rounds::put_in_order(const std::vector<Actions>& graph, const std::vector<bool>& is_exit) {
    constexpr std::uint32_t unseen = ~0U;
    constexpr std::uint32_t on_path = unseen - 1;
    places_.assign(graph.size(), unseen);
    std::uint32_t placed = 0;
    for (StateId id = 0; id < graph.size(); ++id)
        if (is_exit[id]) places_[id] = placed++;
    const std::uint32_t unknown = placed++;
    std::vector<StateId> order;
    for (std::vector<StateId> waiting = openings; !waiting.empty();) {
        const StateId id = waiting.back();
        if (places_[id] == on_path) {
            order.push_back(id);
            places_[id] = placed++;
        }
        if (places_[id] != unseen) {
            waiting.pop_back();
            continue;
        }
        places_[id] = on_path;
        for (const std::vector<Edge>& edges : graph[id])
            for (const Edge& edge : edges) {
                if (edge.to == not_followed) continue;
                has_loops_ = has_loops_ || places_[edge.to] == on_path;
                if (places_[edge.to] == unseen) waiting.push_back(edge.to);
            }
    }
    for (const StateId id : order) {
        Actions actions = graph[id];
        for (std::vector<Edge>& edges : actions)
            for (Edge& edge : edges) edge.to = edge.to == not_followed ? unknown : places_[edge.to];
        add_state(actions);
    }
    for (std::uint32_t& opening : openings) opening = places_[opening];
}

void Rounds::add_state(const Actions& actions) {
    for (const std::vector<Edge>& edges : actions) {
        for (const Edge& edge : edges) {
            targets_.push_back(edge.to);
            chances_.push_back(edge.chance);
        }
        edge_ends_.push_back(static_cast<std::uint32_t>(targets_.size()));
    }
    action_ends_.push_back(static_cast<std::uint32_t>(edge_ends_.size()));
}

void Rounds::eliminate_states(Budget& budget) {
    const auto first = static_cast<std::uint32_t>(exits.size() + 1);
    std::vector<Actions> direct;
    for (const std::uint32_t opening : openings) {
        budget.spend(count(targets_) / 64);
        std::vector<double> shares(opening + 1); // of the readers who come to each place
        shares.back() = 1;
        for (std::uint32_t place = opening; place >= first; --place)
            for (std::uint32_t edge = place == first ? 0 : edge_ends_[place - first - 1];
                 edge < edge_ends_[place - first]; ++edge)
                shares[targets_[edge]] += shares[place] * chances_[edge];
        std::vector<Edge>& edges = direct.emplace_back(1)[0];
        for (std::uint32_t exit = 0; exit < first; ++exit)
            if (shares[exit] > 0) edges.push_back({exit, shares[exit]});
    }
    states_.reset();
    for (auto* list : {&places_, &action_ends_, &edge_ends_, &targets_}) *list = std::vector<std::uint32_t>();
    chances_ = std::vector<double>();
    for (const Actions& actions : direct) add_state(actions);
    std::iota(openings.begin(), openings.end(), first);
}

bool Rounds::sweep(Side side, std::vector<double>& chances) const {
    bool changed = false;
    std::size_t action = 0;
    std::size_t edge = 0;
    for (std::size_t state = 0; state < action_ends_.size(); ++state) {
        double best = 0;
        for (; action < action_ends_[state]; ++action) {
            double sum = 0;
            double highest = 0;
            for (; edge < edge_ends_[action]; ++edge) {
                sum += chances_[edge] * chances[targets_[edge]];
                highest = std::max(highest, chances[targets_[edge]]);
            }
            best = std::max(best, safe_sum(side, sum, highest));
        }
        if (has_loops_) best = rounded(side, best, fine_digits);
        changed |= std::exchange(chances[exits.size() + 1 + state], best) != best;
    }
    return changed;
}

void Rounds::solve(Side side, std::vector<double>& chances, Budget& budget) const {
    chances.push_back(side == Side::upper ? 1 : 0);
    chances.resize(chances.size() + action_ends_.size());
    for (bool goes_on = true; goes_on; goes_on = sweep(side, chances) && has_loops_)
        budget.spend(1 + count(targets_) / 48);
}

std::optional<std::size_t> Rounds::place_of(const State& state) const {
    const std::optional<StateId> id = states_ ? states_->find(state) : std::nullopt;
    return id ? std::optional(places_[*id]) : std::nullopt;
}

std::size_t Rounds::bytes() const {
    return (states_ ? states_->bytes() : 0) + 12 * (targets_.capacity() + action_ends_.capacity()) +
           (exits.empty() ? 0 : exits.size() * sizeof(int) * exits[0].values.size());
}

} // namespace tabook::rules
