#include "rules/iteration/fights.hpp"

#include "rules/analysis/distribution.hpp"

#include <set>
#include <utility>

namespace tabook::rules {
namespace {

constexpr int most_openings = 2'000;
constexpr long long most_work = 20'000'000; // for one listing
constexpr std::size_t most_bytes = 100'000'000;

std::vector<bool> loop_in(const Code& code, int top, int last) {
    std::vector<bool> loop(code.size());
    item(loop, top) = true;
    for (bool grown = true; std::exchange(grown, false);)
        for (int at = last; at > top; --at)
            if (!item(loop, at))
                for (const int next : steps_after(item(code, at), at))
                    if (item(loop, next)) item(loop, at) = grown = true;
    return loop;
}

} // namespace

Fights::Fights(const Model& model) : model_(model), program_(model.program) {
    for (int section = 0; section < count(program_.scenes); ++section) {
        const Code& code = model.program.scene(section).code;
        for (int at = 0; at < count(code); ++at)
            if (const auto* unless = item(code, at).as<Unless>(); unless != nullptr && unless->to <= at)
                find_fight(section, unless->to, at);
    }
}

void Fights::find_fight(int section, int top, int last) {
    const int point = model_.flow.point(section, top);
    if (top == 0 || !model_.domains.is_reached(point - 1)) return;
    Code& code = item(program_.scenes, section).code;
    Fight fight{section, top, loop_in(code, top, last)};
    std::set<int> changed;
    for (int at = top; at <= last; ++at) {
        const Step& step = item(code, at);
        if (!item(fight.loop, at)) continue;
        if (step.is<Drop>() || (step.is<Stand>() && step.as<Stand>()->usable)) return;
        fight.has_decisions |= step.is<Ask>() || (step.is<Stand>() && !step.as<Stand>()->options.empty());
        const auto* set = step.as<Set>();
        if (set == nullptr) continue;
        changed.insert({set->variable, program_.score_behind(set->variable)});
        // The machine reads a ceiling by itself, so that can be no parameter.
        if (program_.variable(set->variable).capped && model_.liveness.may_raise(*set))
            changed.insert(start_of(set->variable));
    }
    if (model_.layout.dense != none) changed.insert(model_.layout.dense);
    fight.changed.assign(changed.begin(), changed.end());

    Ranges before = model_.domains.held(point - 1);
    if (const auto* set = item(code, top - 1).as<Set>())
        assign_range(program_, before, set->variable, range_of(set->amount, before, program_));
    for (const int variable : changed) {
        const Range live = item(model_.liveness.at(point), variable);
        if (variable != model_.layout.dense && !live.empty())
            fight.openings.emplace_back(variable, live.clamp(item(before, variable)));
    }
    if (fight.opening_count() > most_openings) return;

    for (int at = top; at <= last; ++at)
        if (item(fight.loop, at))
            std::visit(Cases{[&](Set& set) { hoist(set.amount, fight); },
                             [&](Unless& unless) { hoist(unless.condition, fight); },
                             [&](Ask& ask) { hoist(ask.open, fight); },
                             [&](Stand& stand) {
                                 for (Option& option : stand.options) hoist(option.open, fight);
                             },
                             [](OneOf<Jump, Leave, Drop> auto&) {}, [](Display auto&) {}},
                       item(code, at).kind);
    fights_[point] = std::move(fight);
}

void Fights::hoist(Amount& amount, Fight& fight) {
    if (amount.op == Op::number) return;
    const auto is_read = [&](int changed) { return reads(amount, changed); };
    if (has_dice(amount) || std::ranges::any_of(fight.changed, is_read)) {
        if (amount.members) amount = spelt_out(amount);
        for (Amount& part : amount.parts) hoist(part, fight);
        return;
    }
    const auto index = std::ranges::find(fight.parameters, amount) - fight.parameters.begin();
    if (index == count(fight.parameters)) fight.parameters.push_back(amount);
    amount = variable(count(model_.program.variables) + static_cast<int>(index));
    if (amount.value == count(program_.variables)) program_.variables.emplace_back();
}

const Fight* Fights::at(int point) const {
    const auto found = fights_.find(point);
    return found == fights_.end() ? nullptr : &found->second;
}

const Fight* Fights::around(const State& state) const {
    const auto next = fights_.upper_bound(model_.point(state));
    return next != fights_.begin() && std::prev(next)->second.holds(state) ? &std::prev(next)->second : nullptr;
}

Fights::Listing Fights::listing(const Fight& fight, const Values& parameters, const Budget& budget) {
    const std::pair key(&fight, parameters);
    std::unique_lock lock(mutex_);
    if (!rounds_.contains(key)) {
        lock.unlock();
        Values all = parameters;
        all.resize(program_.variables.size() - model_.program.variables.size());
        Budget own{most_work, most_bytes, budget.stopped};
        std::shared_ptr<const Rounds> made;
        try {
            made = std::make_shared<Rounds>(model_, program_, fight, all, own);
        } catch (const TooMuch&) {
            made = nullptr;
        } catch (const OverBudget&) {
            made = nullptr;
        }
        lock.lock();
        if (!rounds_.contains(key)) {
            work_ += own.spent;
            bytes_ += made ? made->bytes() : 0;
            rounds_[key] = {std::move(made), own.spent};
        }
    }
    return rounds_[key];
}

long long Fights::tidy(std::size_t memory) {
    if (bytes_ > memory) {
        rounds_.clear();
        bytes_ = 0;
    }
    return std::exchange(work_, 0);
}

} // namespace tabook::rules
