#include "rules/solver/refinement.hpp"

#include "rules/solver/crew.hpp"

namespace tabook::rules {
namespace {

constexpr std::size_t largest_round = 12;
// For this share of the work the middling hero may go first, as the others will follow that hero.
constexpr double lead_share = 0.3;
constexpr double chance_of_hope = 0.25; // a lower bound above this share of the upper one is a better guide
constexpr int largest_hopeful = 1'000;

/// Until the last of the crew is done, if each takes the next task when it is free.
long long span_of(const std::vector<long long>& costs) {
    std::array<long long, crew_size> ends{};
    for (const long long cost : costs) *std::ranges::min_element(ends) += cost;
    return std::ranges::max(ends);
}

} // namespace

// The two halves take about as long as the whole did, and are solved twice as finely.
void Refinement::split_costly() {
    for (auto cohort = cohorts_.begin(); cohort != cohorts_.end(); ++cohort) {
        const auto is_costly = [&](const Cohort::Progress& each) {
            return !each.is_done && each.passes > 0 && each.cost > allowance_.work / 12;
        };
        if (cohort->gap() == 0 || (!cohort->is_to_split && std::ranges::none_of(cohort->progress, is_costly))) continue;
        std::optional<Cohort> stronger = cohort->split(model_.program);
        if (!stronger) continue;
        for (Cohort* half : {&*cohort, &*stronger}) {
            for (Cohort::Progress& progress : half->progress) {
                if (progress.passes > 0) progress.cost = progress.cost * 3 / 4;
                progress.gain /= 2;
            }
            half->of(Method::restricted).is_done = false;
        }
        cohort = cohorts_.insert(std::next(cohort), std::move(*stronger));
    }
}

bool Refinement::is_open(const Cohort& cohort, Method method) const {
    if (cohort.of(method).is_done || cohort.weight * cohort.gap() == 0) return false;
    if (method == Method::generous) return true;
    // The lower bounds wait for their picks, but others can take the middling hero's.
    const bool has_picks = cohort.of(Method::generous).passes > 0 || cohort.choices.size() == 1;
    if (method == Method::stingy) return has_picks;
    return guides_.best || (cohort.guides && guides_.hopeful);
}

std::vector<Refinement::Candidate> Refinement::candidates(long long most) {
    std::vector<Candidate> all;
    for (Cohort& cohort : cohorts_)
        for (const Method method : methods) {
            const Cohort::Progress& progress = cohort.of(method);
            if (!is_open(cohort, method) || (2 * progress.cost > 3 * most && progress.passes > 0)) continue;
            // What has not served the middling hero will hardly serve others.
            const bool has_lost =
                method == Method::stingy && guides_.best && guides_.best->restriction && !cohort.guides;
            if (has_lost && !cohort.of(Method::restricted).is_done) continue;
            const double gain = cohort.weight * std::min(progress.gain, cohort.gap()) / (has_lost ? 32 : 1);
            all.push_back({&cohort, method, progress.cost, gain / static_cast<double>(progress.cost)});
        }
    // Until the middling hero has found a way, that goes first; but only by passes that leave time for the others.
    const auto leads = [&](const Candidate& each) { return each.cohort->guides && each.cost < allowance_.work / 12; };
    if (share_spent() < lead_share && cohorts_.front().gap() > 0.1 && std::ranges::any_of(all, leads))
        std::erase_if(all, std::not_fn(leads));
    std::ranges::stable_sort(all, std::greater(), &Candidate::worth);
    return all;
}

// The best, and as many more as keep all of the crew busy for as long; the longest first.
std::vector<Refinement::Candidate> Refinement::next_round(long long left) {
    std::vector<Candidate> round;
    long long sum = 0;
    long long longest = 0;
    for (const Candidate& each : candidates(left)) {
        if (round.size() == largest_round || (count(round) >= crew_size && sum >= 2 * longest * crew_size)) break;
        const bool is_free = sum + each.cost <= crew_size * longest; // it fills an idle thread
        if (!round.empty() && (sum + each.cost > crew_size * left || (!is_free && each.worth < round[0].worth / 4)))
            continue;
        round.push_back(each);
        sum += each.cost;
        longest = std::max(longest, each.cost);
    }
    std::ranges::stable_sort(round, std::greater(), &Candidate::cost);
    return round;
}

bool Refinement::advance(double until) {
    split_costly();
    const long long left =
        static_cast<long long>(until * static_cast<double>(allowance_.work) - static_cast<double>(spent_)) / crew_size;
    if (left <= 0) return false;
    const std::vector<Candidate> round = next_round(left);
    std::vector<Attempt> attempts;
    std::vector<std::function<void()>> tasks;
    attempts.reserve(round.size());
    for (const Candidate& each : round) {
        const bool keeps_all = each.cohort->guides && (each.method != Method::generous ||
                                                       each.cohort->of(each.method).precision.size < largest_hopeful);
        Attempt& attempt =
            attempts.emplace_back(model_, fights_, *each.cohort, each.method,
                                  budget(std::min(left, std::max(2 * each.cost, allowance_.work / 12))), keeps_all);
        tasks.emplace_back([&] { attempt.run(guides_); });
    }
    run(tasks);
    const auto draws_on_hope = [](const Candidate& each) {
        return each.cohort->guides && each.method == Method::restricted;
    };
    if (std::ranges::any_of(round, draws_on_hope)) guides_.is_hope_new = false;
    std::vector<long long> costs;
    for (Attempt& attempt : attempts) {
        attempt.apply();
        learn_from(attempt);
        costs.push_back(attempt.work());
    }
    spent_ += crew_size * span_of(costs) + fights_.tidy(allowance_.memory / 4);
    return !round.empty();
}

void Refinement::learn_from(const Attempt& attempt) {
    nodes_ += attempt.nodes;
    const bool is_upper = attempt.method() == Method::generous;
    met_horizon_ = met_horizon_ || (is_upper && attempt.met_horizon);
    if (!attempt.solution) return;
    const double chance =
        attempt.solution->chance_of(with_picks(model_.program, attempt.cohort().heroes[0]->rolled, attempt.picks));
    if (is_upper) guides_.hopeful = attempt.solution;
    if (is_upper) guides_.is_hope_new = guides_.chance < chance_of_hope * attempt.cohort().heroes[0]->chance.high;
    if (attempt.method() == Method::stingy && chance > guides_.chance / 4) guides_.stingy = attempt.solution;
    if (attempt.solution == guides_.stingy || (is_upper && guides_.is_hope_new))
        cohorts_.front().of(Method::restricted).reopen();
    if (is_upper || chance < guides_.chance) return;
    if (chance > guides_.chance * (1 + slight))
        for (auto other = std::next(cohorts_.begin()); other != cohorts_.end(); ++other)
            other->of(Method::restricted).reopen();
    std::tie(guides_.best, guides_.picks, guides_.chance) = std::tuple(attempt.solution, attempt.picks, chance);
}

void Refinement::run(const std::vector<std::function<void()>>& tasks) { run_all(tasks, allowance_.tick, stopped_); }

Budget Refinement::budget(long long work) const { return {work, allowance_.memory / 4, &stopped_}; }

} // namespace tabook::rules
