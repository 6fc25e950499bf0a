#include "rules/solver/strategy.hpp"

#include <cmath>
#include <queue>

namespace tabook::rules {
namespace {

constexpr double as_good = 1 - 1e-9;
constexpr double venture = 0.95;
// Coarse chances may promise what no way gives. So an action that has been taken this often begins to lose its charm.
constexpr int repeats_before_fading = 3;
constexpr double fading = 0.98;

std::vector<int> distances_to_victory(const Model& model) {
    std::vector<int> distances(model.program.scenes.size(), largest_value);
    std::queue<std::pair<int, int>> waiting;
    for (int section = 0; section < count(distances); ++section)
        if (model.program.scene(section).end == Scene::End::victory) waiting.emplace(section, 0);
    for (; !waiting.empty(); waiting.pop()) {
        const auto [section, distance] = waiting.front();
        if (item(distances, section) <= distance) continue;
        item(distances, section) = distance;
        for (const int from : item(model.flow.backward, section)) waiting.emplace(from, distance + 1);
    }
    return distances;
}

/// Whether an offer takes one of the reader's things, as a sale does.
bool takes_away(const Program& program, const Code& code, const Stand& stand, const Option& offer) {
    for (int at = offer.to; at < end_of_offer(code, stand, offer); ++at) {
        const auto* set = item(code, at).as<Set>();
        if (set == nullptr || (set->amount != number(0) && set->amount.op != Op::subtract)) continue;
        const auto has_it = [&](const ItemKind& kind) {
            return std::ranges::count(*kind.members, set->variable, &Member::variable) > 0;
        };
        if (program.variable(set->variable).is_found() || std::ranges::any_of(program.kinds, has_it)) return true;
    }
    return false;
}

} // namespace

Strategy::Strategy(const Solution& solution, Fights& fights, Manner manner)
    : solution_(solution), model_(solution.pass.model), fights_(fights), manner_(manner),
      runner_(model_, model_.program, thought_), distances_(distances_to_victory(model_)) {}

Player Strategy::player(std::function<Values(RandomSource&)> hero, long long steps) {
    return {[this, hero = std::move(hero)](RandomSource& random) {
                times_taken_.clear();
                return hero(random);
            },
            [this](const State& state, const std::vector<Action>& open, RandomSource& random) {
                return choose(state, open, random);
            },
            steps, [this] { return thought_.spent; }};
}

double Strategy::chance_at(const State& state) {
    if (const Scene::End end = model_.program.scene(state.section).end; end != Scene::End::no)
        return end == Scene::End::victory ? 1 : 0;
    if (const Fight* fight = fights_.around(state); fight != nullptr && fight->has_decisions)
        return chance_in(*fight, state);
    if (const std::optional<Node> chances = solution_.iteration.at(model_.point(state)))
        return solution_.pass.diagrams.at(*chances, state.values);
    const std::vector<double> chances = chances_of(state, runner_.actions(state));
    return chances.empty() ? 0 : std::ranges::max(chances);
}

Strategy::Chances Strategy::solve(const std::shared_ptr<const Rounds>& rounds, std::vector<double> at_exits) {
    constexpr std::size_t most_kept = 2'000'000;
    if (kept_chances_ > most_kept) {
        solved_.clear();
        kept_chances_ = 0;
    }
    Chances& solved = solved_[{rounds, at_exits}];
    if (solved) return solved;
    Budget budget{solution_.pass.budget.work};
    rounds->solve(solution_.pass.side, at_exits, budget);
    thought_.spend(budget.spent);
    kept_chances_ += at_exits.size();
    return solved = std::make_shared<std::vector<double>>(std::move(at_exits));
}

double Strategy::chance_in(const Fight& fight, const State& state) {
    std::pair key(&fight, state.values);
    for (const int variable : fight.changed) item(key.second, variable) = 0;
    if (key != fought_) {
        Values parameters;
        for (const Amount& each : fight.parameters)
            parameters.push_back(evaluate(each, state.values, model_.program.tables));
        const std::shared_ptr<const Rounds> rounds = fights_.listing(fight, parameters, thought_).rounds;
        if (!rounds) return 0;
        std::vector<double> chances;
        for (const State& exit : rounds->exits) {
            State after{state.values, exit.section, exit.step};
            for (const int variable : fight.changed) item(after.values, variable) = item(exit.values, variable);
            if (after.step == 0) enter(model_.program, after, after.section);
            chances.push_back(chance_at(after));
        }
        thought_.spend(count(chances) / 2);
        const Chances solved = solve(rounds, std::move(chances));
        std::tie(fought_, rounds_, round_chances_) = std::tuple(std::move(key), rounds, solved);
    }
    const std::optional<std::size_t> place = rounds_->place_of(state);
    return place ? (*round_chances_)[*place] : 0;
}

std::vector<double> Strategy::chances_of(const State& state, const std::vector<Action>& open) {
    const std::vector<Action> allowed = solution_.restriction && step_at(model_.program, state).is_decision()
                                            ? actions_at(solution_.pass.program, state)
                                            : open;
    std::vector<double> chances;
    std::vector<std::pair<State, double>> outcomes;
    for (const Action action : open) {
        double& sum = chances.emplace_back();
        if (std::ranges::find(allowed, action) == allowed.end()) continue;
        outcomes.clear();
        try {
            runner_.act(state, action, [&](const State& next, double chance) { outcomes.emplace_back(next, chance); });
            for (const auto& [next, chance] : outcomes) sum += chance * chance_at(next);
        } catch (const TooMuch&) {
            sum = 0;
        } catch (const OverBudget&) {
            sum = 0;
        }
    }
    return chances;
}

bool Strategy::is_best(const State& state, Action action) {
    return chances_of(state, {action})[0] >=
           as_good * std::ranges::max(chances_of(state, actions_at(model_.program, state)));
}

int Strategy::distaste_for(const State& state, Action action, RandomSource& random) const {
    using Kind = Action::Kind;
    const bool is_curious = manner_ == Manner::curious;
    const int unasked = is_curious ? -largest_value : largest_value;
    if (action.kind == Kind::use || action.kind == Kind::drop) return largest_value;
    if (action.kind == Kind::yes) return unasked;
    int distance = item(distances_, state.section) - 1;
    if (action.kind == Kind::option) {
        const Code& code = model_.program.scene(state.section).code;
        const auto& stand = std::get<Stand>(item(code, state.step).kind);
        const Option& option = item(stand.options, action.index);
        const int section = destination_of(code, option);
        if (section == none) return takes_away(model_.program, code, stand, option) ? largest_value : unasked;
        distance = item(distances_, section);
    }
    return is_curious ? static_cast<int>(random.below(100)) : distance;
}

// Of the best actions, it takes the one that it has taken least in this play, and so it never goes round for ever.
Action Strategy::choose(const State& state, const std::vector<Action>& open, RandomSource& random) {
    if (open.size() == 1) return open[0];
    const auto times_taken = [&](Action action) -> int& {
        return times_taken_[{model_.point(state), action.kind, action.index}];
    };
    const bool fights = fights_.around(state) != nullptr;
    std::vector<double> chances = chances_of(state, open);
    const bool may_mislead = !solution_.pass.merged.empty() || solution_.pass.side == Side::upper;
    for (std::size_t i = 0; i < open.size() && may_mislead && !fights; ++i)
        chances[i] *= std::pow(fading, std::max(times_taken(open[i]) - repeats_before_fading, 0));
    // Where readers roam, an upper bound takes for granted what is cheap to fetch, and so sees only the price.
    const bool ventures =
        manner_ == Manner::curious && !fights && model_.flow.is_in_loop(state.section) && random.below(2) == 0;
    const double enough = (ventures ? venture : as_good) * std::ranges::max(chances);
    std::vector<std::tuple<bool, int, int, std::size_t>> ranks;
    for (std::size_t i = 0; i < open.size(); ++i)
        ranks.emplace_back(chances[i] < enough, fights ? 0 : times_taken(open[i]), distaste_for(state, open[i], random),
                           i);
    const Action action = open[std::get<3>(std::ranges::min(ranks))];
    ++times_taken(action);
    return action;
}

} // namespace tabook::rules
