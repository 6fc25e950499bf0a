#include "rules/solver/fights.hpp"

#include <map>
#include <set>
#include <utility>

namespace tabook::rules {
namespace {

using Do = Step::Do;
constexpr double negligible = 1e-17;
constexpr int most_rounds = 20'000;
constexpr std::size_t most_states = 20'000'000;

} // namespace

Fights::Fights(Ground& ground)
    : ground_(ground), states_(ground.flow, ground.needs),
      runner_(ground, states_, {}, [this](const State& state) { return is_over(state); }) {
    for (int section = 0; section < count(ground.program.scenes); ++section) {
        const Code& code = ground.program.scene(section).code;
        for (int at = 0; at < count(code); ++at)
            if (item(code, at).what == Do::unless && item(code, at).to <= at) find_loop(section, at);
    }
}

void Fights::find_loop(int section, int last) {
    const Program& program = ground_.program;
    const Code& code = program.scene(section).code;
    const int top = item(code, last).to;
    std::set<int> touched;
    std::set<int> written;
    for (int at = top; at <= last; ++at) {
        const Step& step = item(code, at);
        if (step.what == Do::ask || !step.options.empty()) return;
        each_part(step.amount, [&](const Amount& part) {
            if (part.op == Op::variable) touched.insert(part.value);
        });
        if (step.what != Do::set) continue;
        if (program.variable(step.variable).kind == Variable::Kind::start) return;
        touched.insert(step.variable);
        written.insert(step.variable);
        if (program.variable(step.variable).capped && ground_.needs.may_raise(step)) touched.insert(step.variable + 1);
    }
    loops_[ground_.flow.point(section, top)] = {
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
    std::erase_if(all, [&](const Outcome& each) { return each.state == id && (again += each.chance) > 0; });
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
            ground_.work += 1 + count(outcomes) / 8;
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
    const auto found = loops_.find(ground_.flow.point(state.section, state.step));
    if (found == loops_.end()) return false;
    const Loop& loop = *(loop_ = &found->second);
    top_ = {ground_.needs.stand_ins(), state.section, state.step};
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
        if (end.step == 0) enter(ground_.program, after, end.section);
        on_end(std::move(after), chance);
    }
    return true;
}

} // namespace tabook::rules
