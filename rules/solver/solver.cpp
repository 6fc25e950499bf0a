#include "rules/solver/solver.hpp"

#include "rules/solver/heroes.hpp"

#include <numeric>
#include <utility>

namespace tabook::rules {
namespace {

constexpr std::size_t most_choices = 5'000;
constexpr std::size_t most_surveyed = 20'000; // heroes, with their picks

// Shares of the work. The trials and the survey come on top.
constexpr double patient_share = 0.15; // for which even a narrow gap is narrowed, as it may close
constexpr double heroes_share = 0.82;
constexpr double lacks_share = 0.18;

constexpr long long quick = 2'000'000; // steps

// How much a gap weighs, beside that of all heroes together.
constexpr double named_share = 0.02; // of the weakest and the strongest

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

/// With what is given. Each item gets a variable that bars it from being gained.
Program prepared(Program program, const Question& question, const std::vector<std::pair<int, int>>& bars) {
    if (program.variables.empty()) program.variables.resize(round_variable + 1); // in a book without rules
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
Model model_for(Program game, const std::vector<std::pair<int, int>>& bars) {
    Ranges heroes = hero_ranges(game);
    for (const auto& [thing, bar] : bars) {
        item(heroes, thing).low = 0;
        item(heroes, bar) = {0, 1};
    }
    return {std::move(game), std::move(heroes)};
}

} // namespace

Solver::Solver(const Program& program, Question question)
    : question_(std::move(question)), bars_(bars_for(program)),
      model_(model_for(prepared(program, question_, bars_), bars_)), fights_(model_),
      refinement_(model_, fights_,
                  {question_.work, question_.memory,
                   [this] { question_.progress(std::min(0.99, refinement_.share_spent()), odds_); }}),
      choices_(all_picks(model_.program, question_.talents, most_choices)) {
    for (Hero& hero : all_heroes(model_)) odds_.heroes.push_back(unrated(std::move(hero.values), hero.share));
    odds_.weakest = unrated(hero_at(model_, 0), named_share);
    odds_.middling = unrated(hero_at(model_, 0.5), 0);
    odds_.strongest = unrated(hero_at(model_, 1), named_share);
}

RatedHero Solver::unrated(Values rolled, double share) const {
    Values values = with_picks(program(), rolled, choices_[0]);
    return {std::move(rolled), share, choices_[0], std::move(values)};
}

bool Solver::has_all_choices() const { return choices_.size() < most_choices; }

Bounds Solver::chance() const {
    Bounds sum;                                                // whoever is left out may win or lose
    const Values middling = typical_of(model_, guide_.rolled); // who is also solved alone, and so sooner
    for (const RatedHero& hero : odds_.heroes) {
        const double low = std::max(hero.chance.low, hero.rolled == middling ? guide_.chance.low : 0);
        sum = {sum.low + hero.share * low, sum.high - hero.share * (1 - hero.chance.high)};
    }
    sum.low = std::min(sum.low, 1.0);
    return {sum.low, has_all_choices() ? std::max(sum.high, sum.low) : 1};
}

void Solver::rate_heroes() {
    guide_ = unrated(odds_.middling.rolled, 1);
    Cohort middling{.heroes = {&guide_, &odds_.middling}, .choices = choices_, .guides = true};
    Cohort all{{&odds_.weakest, &odds_.strongest}, choices_};
    for (RatedHero& hero : odds_.heroes) all.heroes.push_back(&hero);
    const bool is_only_one = odds_.heroes.size() == 1;
    if (is_only_one) middling.heroes.insert(middling.heroes.end(), all.heroes.begin(), all.heroes.end());
    refinement_.add(std::move(middling));
    if (!is_only_one) refinement_.add(std::move(all));
    while (refinement_.advance(heroes_share)) {
        odds_.chance = chance();
        const auto is_close = [&](Bounds bounds) { return bounds.high - bounds.low < question_.close_enough; };
        if (refinement_.share_spent() > patient_share && is_close(odds_.chance) && is_close(guide_.chance)) break;
    }
    odds_.exact = odds_.chance.meet();
    odds_.unbounded = !odds_.exact && refinement_.met_horizon();
    solution_ = refinement_.guides().best;
    if (guide_.chance.low > 0)
        std::tie(odds_.middling.picks, odds_.middling.values) = std::pair(guide_.picks, guide_.values);
}

void Solver::weigh_lacks() {
    const RatedHero& middling = odds_.middling;
    refinement_.set_aside();
    const auto add = [&](int variable, Values rolled, std::vector<Picks> choices) {
        odds_.lacks.push_back({variable});
        RatedHero& hero = lacking_.emplace_back(unrated(std::move(rolled), 1));
        Cohort cohort{{&hero}, std::move(choices)};
        cohort.enough = middling.chance.low * (1 - slight);
        // Where the whole game was quickly solved for the hero, it will be so again.
        Cohort::Progress& generous = cohort.of(Method::generous);
        if (const Cohort::Progress& whole = refinement_.middling().of(Method::stingy);
            whole.is_done && whole.cost < quick)
            generous.precision.size = 3 * whole.precision.size;
        else
            generous.cost *= 3;
        refinement_.add(std::move(cohort));
    };
    for (const int talent : program().variables_of(Variable::Kind::talent)) {
        if (item(middling.values, talent) == 0) continue;
        // The hero takes another in its place, if there is one to take.
        std::vector<Picks> others = choices_;
        std::erase_if(others, [&](const Picks& picks) { return std::ranges::count(picks, talent) > 0; });
        if (others.empty()) std::erase(others.emplace_back(middling.picks), talent);
        add(talent, middling.rolled, std::move(others));
    }
    for (const auto& [thing, bar] : bars_) {
        Values rolled = middling.rolled;
        std::tie(item(rolled, thing), item(rolled, bar)) = std::pair(0, 1);
        add(thing, std::move(rolled), {middling.picks});
    }
    for (const double until = refinement_.share_spent() + lacks_share; refinement_.advance(until);) continue;
    for (std::size_t i = 0; i < lacking_.size(); ++i) odds_.lacks[i].chance = lacking_[i].chance;
    std::ranges::stable_sort(odds_.lacks, {}, [](const Lack& lack) { return lack.chance.high; });
}

void Solver::solve_for_all_heroes() {
    Cohort all{{}, choices_};
    for (RatedHero& hero : odds_.heroes) all.heroes.push_back(&hero);
    for (RatedHero* hero : {&odds_.middling, &odds_.strongest}) all.heroes.push_back(hero);
    const auto made =
        std::make_shared<Solution>(model_, fights_, nullptr, all.ranges(program(), true), Side::lower,
                                   Precision{largest_value, 4, 10}, refinement_.budget(question_.work / 32), true);
    try {
        made->iteration.run();
    } catch (const OverBudget&) {
        return;
    }
    odds_.best_of_all = std::ranges::all_of(all.heroes, [&](const RatedHero* hero) {
        return Bounds{made->chance_of(hero->values), hero->chance.low}.meet();
    });
    if (odds_.best_of_all) solution_ = made;
}

Values Solver::equipped(const Values& rolled) const {
    const auto alike = std::ranges::find(odds_.heroes, typical_of(model_, rolled), &RatedHero::rolled);
    return with_picks(program(), rolled, alike != odds_.heroes.end() ? alike->picks : odds_.middling.picks);
}

std::unique_ptr<Strategy> Solver::strategy() {
    const std::shared_ptr<const Solution>& solution = solution_ ? solution_ : refinement_.guides().hopeful;
    return solution ? std::make_unique<Strategy>(*solution, fights_, Strategy::Manner::direct) : nullptr;
}

Trials Solver::best_trials() {
    std::vector<double> sums(odds_.heroes.size());
    std::transform_inclusive_scan(odds_.heroes.begin(), odds_.heroes.end(), sums.begin(), std::plus(),
                                  [](const RatedHero& hero) { return hero.share; });
    const auto hero = [&](RandomSource& random) {
        const auto drawn = std::lower_bound(sums.begin(), sums.end() - 1, random.share()) - sums.begin();
        return odds_.best_of_all ? odds_.heroes.begin()[drawn].values : odds_.middling.values;
    };
    const std::unique_ptr<Strategy> best = strategy();
    return run_trials(program(), best ? best->player(hero, trial_steps()) : Player{});
}

std::optional<Play> Solver::walkthrough() {
    const bool middling_wins = odds_.middling.chance.low > 0;
    const std::unique_ptr<Strategy> best = strategy();
    if (!best || (!middling_wins && odds_.strongest.chance.low == 0)) return std::nullopt;
    const auto hero = [&](RandomSource&) { return (middling_wins ? odds_.middling : odds_.strongest).values; };
    return best_play(program(), best->player(hero, trial_steps() / 4),
                     [&](const State& state, Action action) { return best->is_best(state, action); });
}

Trials Solver::random_trials() const {
    const auto hero = [&](RandomSource& random) {
        const Values rolled = Machine(program(), random.die()).roll_hero();
        return with_picks(program(), rolled, random_picks(program(), question_.talents, random));
    };
    const auto choose = [](const State&, const std::vector<Action>& open, RandomSource& random) {
        return open[random.below(open.size())];
    };
    return run_trials(program(), {hero, choose, 2 * trial_steps()});
}

void Solver::survey() {
    std::vector<Values> heroes;
    for (const Picks& picks : choices_)
        for (const RatedHero& hero : odds_.heroes)
            if (heroes.size() < most_surveyed) heroes.push_back(with_picks(program(), hero.rolled, picks));
    double share = 0;
    for (const RatedHero& hero : odds_.heroes) share += hero.share;
    Survey found = survey_of(model_, heroes, refinement_.budget(std::max(question_.work / 32, 200'000LL)));
    odds_.stuck = std::move(found.stuck);
    if (found.is_complete && heroes.size() < most_surveyed && has_all_choices() && Bounds{share}.meet())
        odds_.passed = std::move(found.passed);
}

const Odds& Solver::solve() {
    rate_heroes();
    if (odds_.middling.chance.low > 0) weigh_lacks();
    if (!has_all_choices()) { // better picks may be among those that were never looked at
        for (RatedHero* hero : {&odds_.weakest, &odds_.middling, &odds_.strongest}) hero->chance.high = 1;
        for (RatedHero& hero : odds_.heroes) hero.chance.high = 1;
        for (Lack& lack : odds_.lacks)
            if (program().variable(lack.variable).kind == Variable::Kind::talent) lack.chance.high = 1;
    }
    odds_.states = refinement_.nodes();
    refinement_.run({[&] {
                         if (odds_.exact && odds_.heroes.size() > 1) solve_for_all_heroes();
                         odds_.best_of_all = odds_.best_of_all || (odds_.exact && odds_.heroes.size() == 1);
                         odds_.best = best_trials();
                         odds_.walkthrough = walkthrough();
                     },
                     [&] { survey(); }, [&] { odds_.random = random_trials(); }});
    return odds_;
}

} // namespace tabook::rules
