#include "rules/solver/fights.hpp"

#include <map>
#include <set>
#include <utility>

namespace tabook::rules {
namespace {

constexpr double negligible = 1e-17;
constexpr int most_rounds = 20'000;
constexpr std::size_t most_states = 20'000'000;

} // namespace

Fights::Fights(Context& context)
    : context_(context), states_(context.flow, context.liveness),
      runner_(context, states_, {}, [this](const State& state) { return is_over(state); }) {
    for (int section = 0; section < count(context.program.scenes); ++section) {
        const Code& code = context.program.scene(section).code;
        for (int at = 0; at < count(code); ++at)
            if (const auto* unless = item(code, at).as<Unless>(); unless != nullptr && unless->to <= at)
                find_loop(section, unless->to, at);
    }
}

void Fights::find_loop(int section, int top, int last) {
    const Program& program = context_.program;
    const Code& code = program.scene(section).code;
    std::set<int> touched;
    std::set<int> written;
    for (int at = top; at <= last; ++at) {
        const Step& step = item(code, at);
        const bool bars_shortcut = step.visit(
            [](const OneOf<Ask, Drop> auto&) { return true; },
            [](const Stand& stand) { return !stand.options.empty(); },
            [&](const Set& set) { return program.variable(set.variable).kind == Variable::Kind::start; },
            [](const OneOf<Unless, Jump, Leave> auto&) { return false; }, [](const Display auto&) { return false; });
        if (bars_shortcut) return;
        each_read(step, [&](int variable, int /*rule*/) { touched.insert(variable); });
        const auto* set = step.as<Set>();
        if (set == nullptr) continue;
        touched.insert(set->variable);
        written.insert(set->variable);
        if (program.variable(set->variable).capped && context_.liveness.may_raise(*set))
            touched.insert(start_of(set->variable));
    }
    loops_[context_.flow.point(section, top)] = {
        last, {touched.begin(), touched.end()}, {written.begin(), written.end()}};
}

void Fights::clear() {
    states_.clear();
    onward_ = {};
    ends_ = {};
    outcomes_ = 0;
}

bool Fights::is_over(const State& state) const {
    return state.section != top_.section || state.step < top_.step || state.step > loop_->last;
}

void Fights::find_onward(StateId id) {
    onward_.resize(states_.size());
    if (id <= lost || !onward_[id].empty()) return;
    const State state = states_[id];
    if (is_over(state)) return;
    Outcomes all;
    runner_.act(state, {}, all);
    // A round in which nothing happens is only tried again.
    double again = 0;
    for (const Outcome& each : all) again += each.state == id ? each.chance : 0;
    std::erase_if(all, [&](const Outcome& each) { return each.state == id; });
    for (Outcome& each : all) each.chance /= 1 - again;
    if (all.empty()) all.push_back({lost, 1});
    outcomes_ += all.size();
    onward_[id] = std::move(all);
}

Outcomes Fights::ends_from(StateId first) {
    std::map<StateId, double> ends;
    Outcomes fighting{{first, 1}};
    for (int round = 0; !fighting.empty(); ++round) {
        if (round > most_rounds || states_.size() > most_states) throw TooMuch{};
        for (const Outcome& each : fighting) find_onward(each.state); // first, as it may throw
        shares_.resize(states_.size());
        Outcomes next;
        for (const auto [id, share] : fighting) {
            const Outcomes& outcomes = onward_[id];
            if (outcomes.empty()) ends[id] += share;
            context_.work += 1 + count(outcomes) / 8;
            for (const auto [state, chance] : outcomes) {
                if (shares_[state] == 0) next.push_back({state, 0});
                shares_[state] += share * chance;
            }
        }
        for (Outcome& each : next) each.chance = std::exchange(shares_[each.state], 0);
        std::erase_if(next, [](const Outcome& each) { return each.chance < negligible; });
        fighting = std::move(next);
    }
    Outcomes list;
    for (const auto& [state, chance] : ends) list.push_back({state, chance});
    outcomes_ += list.size();
    return list;
}

bool Fights::resolve(const State& state, const Runner::Exit& on_end) {
    const auto found = loops_.find(context_.flow.point(state.section, state.step));
    if (found == loops_.end()) return false;
    const Loop& loop = found->second;
    loop_ = &loop;
    top_ = {context_.liveness.stand_ins(), state.section, state.step};
    for (const int variable : loop.touched) item(top_.values, variable) = item(state.values, variable);
    const StateId first = states_.add(top_);
    auto known = ends_.find(first);
    if (known == ends_.end()) known = ends_.emplace(first, ends_from(first)).first;

    for (const auto [id, chance] : known->second) {
        if (id <= lost) {
            on_end(id, chance);
            continue;
        }
        const State end = states_[id];
        State after{state.values, end.section, end.step};
        for (const int variable : loop.written) item(after.values, variable) = item(end.values, variable);
        if (end.step == 0) enter(context_.program, after, end.section);
        on_end(std::move(after), chance);
    }
    return true;
}

} // namespace tabook::rules
