#include "rules/solver/search.hpp"

namespace tabook::rules {
namespace {

constexpr double settled = 1e-13; // a rise that counts for none
/// Each decision is taken to cost this share of the chance, so that of two ways as good the shorter is the best.
constexpr double impatience = 1e-12;

} // namespace

Search::Search(Context& context, std::size_t memory, std::function<void()> tick)
    : context_(context), memory_(memory), tick_(std::move(tick)), states_(context.flow, context.liveness),
      fights_(context),
      runner_(context, states_,
              [this](const State& state, const Runner::Exit& on_end) { return fights_.resolve(state, on_end); }),
      policy_(context) {
    const Ranges& overall = context.liveness.overall();
    for (int variable = 0; variable < count(overall); ++variable)
        if ((item(overall, variable).low == anything.low || item(overall, variable).high == anything.high) &&
            (!context.program.variable(variable).is_passing() || variable == round_variable))
            unbounded_.push_back(variable);
}

void Search::restart(int horizon) {
    met_horizon_ = met_horizon_ && horizon == horizon_;
    horizon_ = horizon;
    states_.clear();
    if (fights_.bytes() > memory_ / 4) fights_.clear();
    known_ = {{{1, 1}, solved}, {{0, 0}, solved}};
}

std::size_t Search::bytes() const {
    // A vector may be twice its size, and is copied as it grows.
    return states_.bytes() + fights_.bytes() + sizeof(Known) * states_.size() +
           3 * (sizeof(Open) * open_.size() + sizeof(Branch) * branches_.size() + sizeof(Outcome) * outcomes_.size());
}

bool Search::is_beyond_horizon(const State& state) const {
    const Ranges& live = context_.liveness.at(state.section, state.step);
    return std::ranges::any_of(unbounded_, [&](int variable) {
        const Range live_range = item(live, variable);
        const int value = item(state.values, variable);
        return !live_range.empty() && ((value > horizon_ && live_range.high > largest_value / 2) ||
                                       (value < -horizon_ && live_range.low < -largest_value / 2));
    });
}

Bounds Search::solve(const Values& hero, Allowance allowance) {
    allowance_ = allowance;
    hero_ = hero;
    Outcomes first;
    try {
        runner_.begin(hero, first);
    } catch (const TooMuch&) {
        return {};
    }
    Bounds sum{0, 0};
    for (const auto [state, chance] : first) {
        explore(state);
        sum = {sum.low + chance * known_[state].chance.low, sum.high + chance * known_[state].chance.high};
    }
    return {std::min(sum.low, 1.0), std::min(sum.high, 1.0)};
}

// Tarjan's search for strongly connected components, without recursion.
void Search::explore(StateId root) {
    struct Visit {
        std::uint32_t place;
        std::uint32_t next; // of its outcomes
        std::uint32_t end;
    };
    std::vector<Visit> path;
    const auto visit = [&](StateId id) {
        open(id);
        path.push_back(
            {known_[id].place - first_place, open_.back().outcomes, static_cast<std::uint32_t>(outcomes_.size())});
    };
    known_.resize(states_.size());
    if (known_[root].place == unseen) visit(root);
    while (!path.empty()) {
        const Visit top = path.back();
        if (top.next == top.end) {
            path.pop_back();
            if (open_[top.place].reaches == top.place) close(top.place);
            continue;
        }
        const StateId next = outcomes_[top.next].state;
        const std::uint32_t place = known_[next].place;
        if (place == unseen) {
            visit(next);
            continue;
        }
        if (place != solved)
            open_[top.place].reaches = std::min(open_[top.place].reaches, open_[place - first_place].reaches);
        ++path.back().next;
    }
}

void Search::open(StateId id) {
    ++seen_;
    if (seen_ % 4096 == 0) tick_();
    context_.dice.tidy();
    context_.work += 8;
    const State state = states_[id];
    const auto place = static_cast<std::uint32_t>(open_.size());
    Open& own = open_.emplace_back(Open{id, static_cast<std::uint32_t>(branches_.size()),
                                        static_cast<std::uint32_t>(outcomes_.size()), place,
                                        context_.flow.point(state.section, state.step), true});
    const bool beyond = is_beyond_horizon(state);
    met_horizon_ = met_horizon_ || beyond;
    try {
        if (!beyond && context_.work < allowance_.hasty && bytes() < memory_) add_branches(state, own);
    } catch (const TooMuch&) {
        own.partial = true;
        branches_.resize(own.branches);
        outcomes_.resize(own.outcomes);
    }
    known_.resize(states_.size());
    known_[id].place = first_place + place;
    was_partial_ = was_partial_ || (own.partial && !beyond);
}

Action Search::likeliest(const State& state, const std::vector<Action>& open) {
    State alike = state;
    for (const Beginning& each : example_.empty() ? std::span<const Beginning>() : context_.program.beginnings) {
        const Variable& score = context_.program.variable(each.variable);
        if (score.kind != Variable::Kind::score) continue;
        const int start = item(example_, each.variable);
        int& value = item(alike.values, each.variable);
        const int lead = start - item(hero_, each.variable);
        // What can run out is only raised, or the example might be dead of it.
        value += score.capped || score.zero != none ? std::max(lead, 0) : lead;
        if (score.capped) value = std::min(value, start);
        item(alike.values, start_of(each.variable)) = start;
    }
    context_.work += 8;
    if (const StateId id = states_.find(alike);
        id < known_.size() && known_[id].place == solved && known_[id].chance.low > 0) {
        const Action best = runner_.actions(states_[id]).at(known_[id].best);
        if (std::ranges::find(open, best) != open.end()) return best;
    }
    return policy_.likeliest(state, open);
}

void Search::add_branches(const State& state, Open& own) {
    const std::vector<Action> actions = runner_.actions(state);
    if (actions.empty()) stuck_.insert(state.section);
    own.partial = actions.size() > 1 && (context_.work > allowance_.thorough || bytes() > memory_ / 4 * 3);
    const Action only = own.partial ? likeliest(state, actions) : Action{};
    for (std::uint32_t i = 0; i < actions.size(); ++i) {
        if (own.partial && actions[i] != only) continue;
        if (own.partial) known_[own.id].best = i;
        runner_.act(state, actions[i], outcomes_);
        branches_.push_back({actions[i], i, static_cast<std::uint32_t>(outcomes_.size())});
    }
}

double Search::improve(std::size_t place, bool learns) {
    const Open& own = open_[place];
    Known& known = known_[own.id];
    const std::size_t last = place + 1 < open_.size() ? open_[place + 1].branches : branches_.size();
    const Bounds before = known.chance;
    if (own.partial) known.chance.high = 1;
    std::size_t at = own.outcomes;
    for (std::size_t i = own.branches; i < last; ++i) {
        Bounds sum{0, 0};
        double elsewhere = 0; // an action that leads back here is simply taken again
        for (; at < branches_[i].end; ++at) {
            const auto [state, chance] = outcomes_[at];
            if (state == own.id) continue;
            elsewhere += chance;
            sum = {sum.low + chance * known_[state].chance.low, sum.high + chance * known_[state].chance.high};
        }
        if (elsewhere > 0) sum = {sum.low / elsewhere, sum.high / elsewhere};
        if (last - own.branches > 1) sum.low *= 1 - impatience;
        if (learns && !own.partial && last - own.branches > 1)
            policy_.learn(own.point, branches_[i].action, before.low - sum.low);
        // Only a real gain changes the action, so that the best play never goes round a loop for ever.
        if (sum.low > known.chance.low * (1 + settled)) known.best = branches_[i].index;
        known.chance = {std::max(known.chance.low, sum.low), std::max(known.chance.high, sum.high)};
    }
    context_.work += 1 + static_cast<long long>(at - own.outcomes) / 4;
    return std::max(known.chance.low - before.low, known.chance.high - before.high);
}

void Search::close(std::size_t first) {
    constexpr int fewest_sweeps = 30;
    double rise = 1;
    for (int sweep = 0; rise > settled && (sweep < fewest_sweeps || context_.work < allowance_.hasty); ++sweep) {
        if (sweep > 0) tick_();
        rise = 0;
        for (std::size_t place = open_.size(); place-- > first;) rise = std::max(rise, improve(place, false));
        if (first + 1 == open_.size()) rise = 0;
    }
    for (std::size_t place = first; place < open_.size(); ++place) {
        Known& known = known_[open_[place].id];
        if (known.chance.meet() && open_[place].id % 8 == 0) improve(place, true); // a sample is enough to learn from
        if (rise > settled) known.chance.high = 1;
        known.place = solved;
    }
    branches_.resize(open_[first].branches);
    outcomes_.resize(open_[first].outcomes);
    open_.resize(first);
}

Action Search::choose(const State& state, const std::vector<Action>& open) {
    if (open.size() == 1) return open[0];
    const StateId id = states_.find(state);
    return id < known_.size() && known_[id].chance.low > 0 ? open.at(known_[id].best) : policy_.likeliest(state, open);
}

} // namespace tabook::rules
