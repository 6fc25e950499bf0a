#include "rules/solver/solver.hpp"

#include <cstdlib>
#include <numeric>
#include <utility>

namespace tabook::rules {
namespace {

constexpr std::size_t most_choices = 5'000;

// How far into the budget each stage may go.
constexpr double for_horizons = 0.08;
constexpr double for_talents = 0.2;
constexpr double for_thoroughness = 0.6;
constexpr double for_heroes = 0.9;
constexpr double for_lacks = 0.18;
constexpr double for_more = 0.04; // at least, for what comes after, from wherever the rest has ended

std::vector<std::pair<int, int>> bars_for(const Program& program) {
    std::vector<std::pair<int, int>> bars;
    for (const int thing : program.variables_of(Variable::Kind::item))
        bars.emplace_back(thing, count(program.variables) + count(bars));
    return bars;
}

/// The points that a given value has beyond a fixed start are taken to be spent.
void fix(Program& program, int given, int value) {
    auto beginning = std::ranges::find(program.beginnings, given, &Beginning::variable);
    if (beginning == program.beginnings.end()) beginning = program.beginnings.insert(beginning, {given});
    Points& points = program.points;
    if (std::erase(points.among, given) > 0 && beginning->amount.op == Op::number)
        points.share = std::clamp(points.share - (value - beginning->amount.value), 0, points.share);
    if (points.among.empty()) points.share = 0;
    beginning->amount = number(value);
}

/// With what is given. A hero who is barred from an item shares all states with the others once they are
/// past where it is found.
Program prepared(Program program, const Question& question, const std::vector<std::pair<int, int>>& bars) {
    program.other_starts.clear();
    program.entries.clear();
    // What a veteran's talents give was given in the book before.
    const auto is_veteran = [&](const auto& given) {
        return program.variable(given.first).kind == Variable::Kind::veteran;
    };
    for (const int carried : std::exchange(program.carried, {}))
        if (std::ranges::any_of(question.given, is_veteran) && std::ranges::count(question.talents, carried) > 0)
            item(program.variables, carried).owed = none;
    for (const auto& [given, value] : question.given) fix(program, given, value);
    program.variables.insert(program.variables.end(), bars.size(), {Variable::Kind::seen, "", 0, 1});
    const auto bar = [&](Code& code) {
        for (Step& step : code) {
            auto* set = step.as<Set>();
            if (set == nullptr || set->amount == number(0)) continue;
            const auto found = std::ranges::find(bars, set->variable, &std::pair<int, int>::first);
            if (found != bars.end())
                set->amount = combine(Op::multiply, std::move(set->amount), inverted(variable(found->second)));
        }
    };
    for (Scene& scene : program.scenes) bar(scene.code);
    for (Use& use : program.uses) bar(use.code);
    return program;
}

/// For heroes who may lack any item, and be barred from it.
Context context_for(Program game, const std::vector<std::pair<int, int>>& bars) {
    Ranges heroes = hero_ranges(game);
    for (const auto& [thing, bar] : bars) {
        item(heroes, thing).low = 0;
        item(heroes, bar) = {0, 1};
    }
    return {std::move(game), heroes};
}

bool has(const Picks& picks, int talent) { return std::ranges::find(picks, talent) != picks.end(); }

} // namespace

Solver::Solver(const Program& program, Question question)
    : question_(std::move(question)), bars_(bars_for(program)),
      context_(context_for(prepared(program, question_, bars_), bars_)),
      search_(context_, question_.memory,
              [this] {
                  question_.progress(
                      std::min(0.99, static_cast<double>(context_.work) / static_cast<double>(question_.work)));
              }),
      choices_(all_picks(context_.program, question_.talents, most_choices)),
      all_choices_(choices_.size() < most_choices) {}

Search::Allowance Solver::up_to(double thorough, double hasty) const {
    const auto all = static_cast<double>(question_.work);
    return {static_cast<long long>(thorough * all), static_cast<long long>(hasty * all)};
}

Bounds Solver::rate(const Values& hero, Search::Allowance allowance) {
    if (context_.work < allowance.hasty && search_.is_crowded()) {
        search_.forget();
        forgot_ = true;
    }
    context_.work += 10;
    return search_.solve(hero, allowance);
}

std::vector<std::pair<Picks, Bounds>> Solver::rank_picks(const Values& middling) {
    // Each time, the untried choice that is most like the best so far.
    std::vector<std::pair<Picks, Bounds>> tried;
    Picks best = choices_[0];
    double highest = -1;
    for (auto next = choices_.begin(); next != choices_.end() && (tried.empty() || !has_spent(for_talents)); ++next) {
        const auto likeness = [&](const Picks& picks) {
            return std::ranges::count_if(picks, [&](int each) { return has(best, each); });
        };
        std::iter_swap(next, std::ranges::max_element(next, choices_.end(), {}, likeness));
        const Bounds chance =
            tried.emplace_back(*next, rate(with_picks(program(), middling, *next), up_to(for_thoroughness, for_heroes)))
                .second;
        if (chance.low > highest + 1e-9) std::tie(best, highest) = std::pair(*next, chance.low);
    }
    std::iter_swap(choices_.begin(), std::ranges::find(choices_, best));
    return tried;
}

void Solver::rate_heroes(Odds& odds) {
    const Values middling = hero_at(context_, 0.5);
    tried_ = rank_picks(middling);
    search_.set_example(with_picks(program(), middling, choices_[0]));
    std::vector<Hero> heroes{{middling}, {hero_at(context_, 0)}, {hero_at(context_, 1)}};
    for (Hero& hero : all_heroes(context_)) heroes.push_back(std::move(hero));
    std::vector<RatedHero> rated;
    for (const Hero& hero : heroes)
        rated.push_back({hero.values,
                         choices_[0],
                         with_picks(program(), hero.values, choices_[0]),
                         {0, all_choices_ ? 0.0 : 1.0},
                         hero.share});
    // Everyone gets the best picks before anyone gets the next best.
    for (const Picks& picks : choices_) {
        const bool first = &picks == choices_.data();
        for (std::size_t i = 0; i < heroes.size(); ++i) {
            const auto known =
                i == 0 ? std::ranges::find(tried_, picks, &std::pair<Picks, Bounds>::first) : tried_.end();
            const Values hero = with_picks(program(), heroes[i].values, picks);
            const Bounds chance = known != tried_.end() ? known->second
                                  : has_spent(first ? 1 : for_thoroughness)
                                      ? Bounds{}
                                      : rate(hero, up_to(for_thoroughness, for_heroes));
            if (chance.low > rated[i].chance.low + 1e-9)
                std::tie(rated[i].picks, rated[i].values) = std::pair(picks, hero);
            rated[i].chance = {std::max(rated[i].chance.low, chance.low), std::max(rated[i].chance.high, chance.high)};
        }
        if (!first && has_spent(for_thoroughness) && &picks != &choices_.back()) {
            for (RatedHero& each : rated) each.chance.high = 1;
            break;
        }
    }
    std::tie(odds.middling, odds.weakest, odds.strongest) = std::tuple(rated[0], rated[1], rated[2]);
    odds.heroes.assign(rated.begin() + 3, rated.end());
    Bounds sum; // whoever is left out may win or lose
    for (const RatedHero& hero : odds.heroes)
        sum = {sum.low + hero.share * hero.chance.low, sum.high - hero.share * (1 - hero.chance.high)};
    odds.chance = {std::max(odds.chance.low, std::min(sum.low, 1.0)),
                   std::min(odds.chance.high, std::max(sum.high, sum.low))};
}

void Solver::weigh_lacks(Odds& odds) {
    const auto [usual, more] = up_to(for_lacks, for_more);
    const long long until = std::max(usual, context_.work + more);
    const auto weigh = [&](int variable, int bar) {
        Values hero = odds.middling.values;
        item(hero, variable) = 0;
        if (bar != none) item(hero, bar) = 1;
        if (const int owed = program().variable(variable).owed; owed != none) item(hero, owed) = 0;
        const Bounds chance = context_.work < until ? rate(hero, {until, until}) : Bounds{};
        if (context_.work < until) odds.lacks.push_back({variable, chance});
        odds.all_lacks = odds.all_lacks && context_.work < until;
    };
    for (const int talent : program().variables_of(Variable::Kind::talent)) {
        if (item(odds.middling.values, talent) == 0) continue;
        // Where all choices are known, the hero takes another talent in its place.
        std::optional<Bounds> other;
        for (const auto& [picks, chance] : tried_)
            if (!has(picks, talent))
                other = {std::max(other ? other->low : 0, chance.low), std::max(other ? other->high : 0, chance.high)};
        if (other && all_choices_ && tried_.size() == choices_.size())
            odds.lacks.push_back({talent, *other});
        else
            weigh(talent, none);
    }
    for (const auto& [thing, bar] : bars_) weigh(thing, bar);
    std::stable_sort(odds.lacks.begin(), odds.lacks.end(),
                     [](const Lack& a, const Lack& b) { return a.chance.low < b.chance.low; });
}

Values Solver::equipped(const Values& rolled, const Odds& odds) const {
    const auto alike = std::ranges::find(odds.heroes, typical_of(context_, rolled), &RatedHero::rolled);
    return with_picks(program(), rolled, alike != odds.heroes.end() ? alike->picks : choices_[0]);
}

void Solver::try_out(Odds& odds) {
    const Program& game = program();
    if (forgot_) {
        search_.forget();
        const long long until = context_.work + up_to(for_more, for_more).hasty;
        search_.solve(odds.middling.values, {until, until + until / 20});
    }
    const auto best = [&](const State& state, const std::vector<Action>& open, RandomSource&) {
        return choose(state, open);
    };
    const long long steps = std::clamp(question_.work / 100, 100'000LL, 10'000'000LL);
    const auto middling = [&](RandomSource&) { return odds.middling.values; };
    std::vector<double> sums(odds.heroes.size());
    std::transform_inclusive_scan(odds.heroes.begin(), odds.heroes.end(), sums.begin(), std::plus(),
                                  [](const RatedHero& hero) { return hero.share; });
    const auto any = [&](RandomSource& random) {
        return odds
            .heroes[static_cast<std::size_t>(std::lower_bound(sums.begin(), sums.end() - 1, random.share()) -
                                             sums.begin())]
            .values;
    };
    odds.best_of_all = odds.exact && !forgot_;
    odds.best = odds.best_of_all ? run_trials(game, {any, best, steps}) : run_trials(game, {middling, best, steps});
    if (odds.middling.chance.low > 0)
        odds.walkthrough = usual_win(game, {middling, best, steps});
    else if (odds.strongest.chance.low > 0)
        odds.walkthrough = usual_win(game, {[&](RandomSource&) { return odds.strongest.values; }, best, steps});
    odds.random = run_trials(game, {[&](RandomSource& random) {
                                        const Values rolled = Machine(game, random.die()).roll_hero();
                                        return with_picks(game, rolled, random_picks(game, question_.talents, random));
                                    },
                                    [](const State&, const std::vector<Action>& open, RandomSource& random) {
                                        return open[random.below(open.size())];
                                    },
                                    steps});
}

Odds Solver::solve() {
    Odds odds;
    // A score that can grow for ever is followed so far, and then four times as far, while that is cheap and tells
    // more.
    int horizon = 32;
    for (const int value : hero_at(context_, 1))
        horizon = std::max(horizon, 2 * std::min(std::abs(value), largest_value / 8));
    for (;; horizon *= 4) {
        search_.restart(horizon);
        rate_heroes(odds);
        if (!search_.met_horizon() || odds.chance.meet() || has_spent(for_horizons) || horizon > largest_value / 8)
            break;
    }
    odds.unbounded = search_.met_horizon();
    odds.exact = odds.chance.meet() && !odds.unbounded;
    if (!odds.exact) odds.chance.high = std::min(1.0, odds.chance.high + 1e-9); // for what iteration falls short by
    odds.states = search_.states_seen();
    if (odds.exact && !search_.was_partial() && !has_spent(for_thoroughness) && all_choices_)
        odds.passed = context_.passed;
    const std::set<int> stuck = search_.stuck();

    try_out(odds);
    if (odds.middling.chance.low > 0) weigh_lacks(odds);
    std::vector<Values> heroes;
    for (const Picks& picks : choices_)
        for (std::size_t i = 0; i < odds.heroes.size() && heroes.size() < most_choices * 10 && !stuck.empty(); ++i)
            heroes.push_back(with_picks(program(), odds.heroes[i].rolled, picks));
    odds.stuck = ways_to_be_stuck(context_, heroes, stuck);
    return odds;
}

} // namespace tabook::rules
