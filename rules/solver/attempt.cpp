#include "rules/solver/attempt.hpp"

#include "rules/solver/strategy.hpp"
#include "rules/solver/support.hpp"

#include <stdexcept>
#include <utility>

namespace tabook::rules {
namespace {

constexpr double better = 1e-9;
constexpr int growth = 3;             // from one pass to the next, of its precision and about of its cost
constexpr long long work_of_step = 3; // in a play by a strategy
constexpr long long watched_steps = 90'000;

} // namespace

std::unique_ptr<const Restriction> Attempt::restricted_game(const Guides& guides) {
    // Few plays give a small game. If there was room for it, the next is drawn from more.
    const Cohort::Progress& progress = cohort_.of(method_);
    const long long steps = std::min(budget_.work / (12 * work_of_step), watched_steps * (progress.has_room ? 5 : 1));
    const auto any_hero = [&](RandomSource& random) {
        return with_picks(model_.program, cohort_.heroes[random.below(cohort_.heroes.size())]->rolled, picks);
    };
    Support support(model_);
    const auto watch = [&](const Solution& guide, Strategy::Manner manner) {
        const int times = manner == Strategy::Manner::curious ? 2 : 1;
        budget_.spent += work_of_step * support.watch(Strategy(guide, fights_, manner).player(any_hero, times * steps));
    };
    // The upper bound takes things for granted, so its plays find what they need only by looking everywhere.
    if (guides.hopeful && (!guides.best || (cohort_.guides && progress.is_fresh && guides.is_hope_new)))
        watch(*guides.hopeful, Strategy::Manner::curious);
    if (guides.stingy && guides.stingy != guides.best && (progress.is_fresh || progress.has_room))
        watch(*guides.stingy, Strategy::Manner::direct);
    if (guides.best) watch(*guides.best, Strategy::Manner::direct);
    return std::make_unique<Restriction>(support.restriction(cohort_.ranges(model_.program, false), fights_));
}

void Attempt::run(const Guides& guides) {
    const bool is_upper = method_ == Method::generous;
    picks = cohort_.choices[cohort_.choice];
    Cohort solved = cohort_;
    if (method_ == Method::restricted && std::ranges::count(cohort_.choices, guides.picks) > 0) picks = guides.picks;
    if (!is_upper) std::tie(solved.choices, solved.choice) = std::pair(std::vector(1, picks), 0);
    auto game = method_ == Method::restricted ? restricted_game(guides) : nullptr;
    const auto made =
        std::make_shared<Solution>(model_, fights_, std::move(game), solved.ranges(model_.program, is_upper),
                                   is_upper ? Side::upper : Side::lower, precision_, budget_, keeps_all_);
    try {
        made->iteration.run();
        rate(*made, made->pass.budget);
        if (keeps_all_) solution = made;
    } catch (const OverBudget&) {
        ratings_.clear();
    }
    const Pass& pass = made->pass;
    std::tie(budget_, nodes, slack_) = std::tuple(pass.budget, pass.diagrams.made(), made->iteration.slack());
    std::tie(is_exact_, merged_, met_horizon) = std::tuple(pass.is_exact, pass.merged, pass.met_horizon);
}

void Attempt::rate(const Solution& solved, Budget& budget) {
    const std::vector<Picks> choices = method_ == Method::generous ? cohort_.choices : std::vector(1, picks);
    const std::size_t usual = method_ == Method::generous ? cohort_.choice : 0;
    std::vector<double> sums(choices.size());
    std::vector<double> own(choices.size());
    const auto best_of = [&](const std::vector<double>& chances) {
        const double most = std::ranges::max(chances);
        const auto first = std::ranges::find_if(chances, [&](double each) { return each > most - better; });
        return chances[usual] > most - better ? usual : static_cast<std::size_t>(first - chances.begin());
    };
    for (const RatedHero* hero : cohort_.heroes) {
        budget.spend(count(choices));
        for (std::size_t i = 0; i < choices.size(); ++i) {
            own[i] = solved.chance_of(with_picks(model_.program, hero->rolled, choices[i]));
            sums[i] += hero->share * own[i];
        }
        ratings_.push_back({std::ranges::max(own), best_of(own)});
    }
    best_choice_ = best_of(sums);
}

void Attempt::apply() {
    const double gap = cohort_.gap();
    const bool is_upper = method_ == Method::generous;
    for (std::size_t i = 0; i < ratings_.size(); ++i) {
        RatedHero& hero = *cohort_.heroes[i];
        const auto [chance, choice] = ratings_[i];
        if (is_upper) hero.chance.high = std::min(hero.chance.high, chance);
        // The guide's lower bound must come with a strategy.
        const double low = !is_upper ? chance : is_exact_ && !(cohort_.guides && i == 0) ? chance * (1 - slack_) : 0;
        if (std::max(low, hero.chance.low) > hero.chance.high + 1e-8)
            throw std::logic_error("the solver's bounds have crossed");
        if (low <= hero.chance.low) continue;
        hero.chance.low = low;
        hero.picks = is_upper ? cohort_.choices[choice] : picks;
        hero.values = with_picks(model_.program, hero.rolled, hero.picks);
    }
    plan_next(gap - cohort_.gap());
    if (!is_upper || ratings_.empty() || best_choice_ == cohort_.choice) return;
    cohort_.choice = best_choice_;
    cohort_.of(Method::stingy).reopen();
}

int Attempt::blurred_score() const {
    std::map<int, double> scores;
    for (const auto& merged : merged_) {
        const int variable = merged.first;
        const int score = model_.program.score_behind(variable);
        const auto differs = [&](const RatedHero* hero) {
            return item(hero->rolled, variable) != item(cohort_.heroes[0]->rolled, variable);
        };
        if (item(model_.moves, variable) == exactly(0) && std::ranges::any_of(cohort_.heroes, differs))
            scores[score] += merged.second;
    }
    return scores.empty() ? none
                          : std::ranges::max_element(scores, {}, [](const auto& each) { return each.second; })->first;
}

void Attempt::plan_next(double gain) {
    constexpr int largest = 100'000'000;
    Cohort::Progress& progress = cohort_.of(method_);
    Precision& next = progress.precision;
    // There are two cures for coarseness: larger diagrams, and fewer heroes in them. One is kept up while it helps.
    const bool has_stalled = progress.passes > 0 && gain < cohort_.gap() / 16;
    ++progress.passes;
    progress.is_fresh = false;
    const bool had_room = std::exchange(progress.has_room, !ratings_.empty() && merged_.empty());
    progress.cost = std::max(budget_.spent, 1LL) * growth;
    progress.gain = std::max(gain / 2, std::min(progress.gain, cohort_.gap()) / 4);
    cohort_.blurred = blurred_score();
    progress.splits = cohort_.blurred != none && progress.splits != has_stalled;
    if (ratings_.empty()) {
        progress.splits = true;
        progress.cost = budget_.spent;
        if (progress.passes == 1)
            next.size /= growth;
        else
            progress.cost *= 2;
        progress.is_done =
            budget_.spent <= budget_.work && (cohort_.guides || cohort_.heroes.size() == 1); // more work would not help
    } else if (is_exact_) {
        progress.is_done = method_ != Method::restricted || had_room;
    } else if (progress.splits) {
        if (has_stalled) next.size /= growth;
        progress.cost /= has_stalled ? 2 * growth : growth;
        progress.gain *= 2;
    } else if (method_ == Method::restricted && cohort_.guides && !has_stalled) {
        progress.cost /= growth; // its own plays take fewer options than those that it was drawn from
    } else if (!merged_.empty()) {
        next.size *= growth;
    } else {
        next.horizon *= growth;
        next.small_kind += growth;
    }
    next.size = std::max(next.size, 10);
    cohort_.is_to_split = cohort_.is_to_split || progress.splits;
    progress.is_done = progress.is_done || std::max(next.size, next.horizon) > largest;
}

} // namespace tabook::rules
