#include "rules/analysis/distribution.hpp"

#include <algorithm>
#include <cmath>

namespace tabook::rules {
namespace {

constexpr std::size_t most_pairs = 4'000'000;
constexpr double rarest = 1e-18;

Distribution merged(Distribution list) {
    std::stable_sort(list.begin(), list.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    Distribution out;
    for (const auto& [value, chance] : list)
        if (!out.empty() && out.back().first == value)
            out.back().second += chance;
        else
            out.emplace_back(value, chance);
    std::erase_if(out, [](const auto& outcome) { return outcome.second <= rarest; });
    return out;
}

/// Calls `visit` on each way to take a value from each list.
void each_combination(std::span<const Distribution> lists, Values& taken, double chance,
                      const std::function<void(double)>& visit) {
    if (lists.empty()) return visit(chance);
    for (const auto& [value, own] : lists[0]) {
        taken.push_back(value);
        each_combination(lists.subspan(1), taken, chance * own, visit);
        taken.pop_back();
    }
}

Distribution sum_of(const Distribution& a, const Distribution& b) {
    if (a.size() * b.size() > most_pairs) throw TooMuch{};
    Distribution sums;
    for (const auto& [first, one] : a)
        for (const auto& [second, other] : b) sums.emplace_back(first + second, one * other);
    return merged(std::move(sums));
}

} // namespace

bool has_rare_outcomes(const Amount& amount, const Values& values, const Program& program) {
    double least = 1;
    each_part(amount, [&](const Amount& part) {
        if (part.op == Op::exploding_dice) least = 0;
        if (part.op != Op::dice) return;
        const int dice = has_dice(part.parts[0]) ? most_dice : evaluate(part.parts[0], values, program.tables);
        least *= std::pow(part.value, -std::clamp(dice, 0, most_dice));
    });
    return least < 2 * rarest;
}

const Distribution& Distributions::of_dice(int count, int sides, bool explodes) {
    const std::tuple key(count, sides, explodes);
    if (const auto known = dice_.find(key); known != dice_.end()) return known->second;
    if (count == 0) return dice_[key] = {{0, 1}};
    if (!explodes) {
        Distribution die;
        for (int face = 1; face <= sides; ++face) die.emplace_back(face, 1.0 / sides);
        return dice_[key] = sum_of(of_dice(count - 1, sides, false), die);
    }
    Distribution alike;
    Distribution last = of_dice(count, sides, false);
    for (int face = count == 1 ? sides : 1; face <= sides; ++face) {
        alike.emplace_back(count * face, std::pow(sides, -count));
        // Each other way to the same sum is as likely, so whatever is less than that is left over from rounding.
        const auto same = std::ranges::find(last, count * face, &std::pair<int, double>::first);
        if (same == last.end()) continue;
        same->second = same->second < 1.5 * alike.back().second ? 0 : same->second - alike.back().second;
    }
    last = merged(std::move(last));
    Distribution all;
    Distribution so_far{{0, 1}};
    for (int again = 0; again <= most_rerolls && !so_far.empty(); ++again) {
        const Distribution ended = sum_of(so_far, again < most_rerolls ? last : of_dice(count, sides, false));
        all.insert(all.end(), ended.begin(), ended.end());
        so_far = sum_of(so_far, alike);
    }
    return dice_[key] = merged(std::move(all));
}

Distribution Distributions::work_out(const Amount& amount, const Values& values) {
    if (!has_dice(amount)) return {{evaluate(amount, values, program_.tables), 1}};
    std::vector<Distribution> parts;
    std::size_t combinations = 1;
    for (const Amount& part : amount.parts) {
        parts.push_back(work_out(part, values));
        combinations *= parts.back().size();
        if (combinations > most_pairs) throw TooMuch{};
    }
    Distribution all;
    Values taken;
    each_combination(parts, taken, 1, [&](double chance) {
        if (amount.op != Op::dice && amount.op != Op::exploding_dice)
            return static_cast<void>(all.emplace_back(apply(amount, taken, program_.tables), chance));
        for (const auto& [sum, own] : of_dice(std::clamp(taken[0], 0, most_dice), amount.value, amount.op != Op::dice))
            all.emplace_back(sum, chance * own);
    });
    work_ += count(all) / 2;
    return merged(std::move(all));
}

const Distribution& Distributions::of(const Amount& amount, const Values& values) {
    std::pair<const Amount*, Values> key(&amount, {});
    each_variable(amount, [&](int variable) { key.second.push_back(item(values, variable)); });
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Distribution made = work_out(amount, values);
    size_ += made.size() + 8;
    return known_[std::move(key)] = std::move(made);
}

void Distributions::tidy() {
    if (size_ < most_pairs) return;
    known_.clear();
    size_ = 0;
}

} // namespace tabook::rules
