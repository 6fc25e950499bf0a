#include "rules/analysis/reach.hpp"

#include <map>
#include <set>

namespace tabook::rules {
namespace {

/// Ranges at the places that a way leads to, and which of them have grown since they were followed.
struct Frontier {
    struct Known {
        Ranges ranges;
        bool is_reached = false;
        int returns = 0;
    };
    std::map<int, Known> known;
    std::set<int> waiting;

    void add(int place, Ranges ranges, bool is_loop, const Ranges& bounds) {
        constexpr int patience = 2;
        Known& there = known[place];
        const bool widens = is_loop && there.returns >= patience;
        if (!there.is_reached)
            there = {std::move(ranges), true};
        else if (const bool grown = absorb(there.ranges, ranges, widens ? &bounds : nullptr); !grown)
            return;
        there.returns += is_loop ? 1 : 0;
        waiting.insert(place);
    }
    int take() { return waiting.extract(waiting.begin()).value(); }
};

/// All that it reads or changes, and the starts that may cap those.
std::set<int> variables_in(const Use& use, const Program& program) {
    std::set<int> variables;
    const auto add = [&](int variable) {
        const int score = program.score_behind(variable);
        variables.insert(score);
        if (program.variable(score).kind == Variable::Kind::score) variables.insert(start_of(score));
    };
    each_variable(use.open, add);
    for (const Step& step : use.code) {
        each_read(step, [&](int variable, int /*rule*/) { add(variable); });
        if (const auto* set = step.as<Set>()) add(set->variable);
    }
    return variables;
}

class Follower {
  public:
    Follower(const Program& program, const Flow& flow, const Watcher& watcher)
        : program_(program), flow_(flow), watcher_(watcher), ceilings_(bounds_of(program)),
          idle_uses_(program.uses.size()) {
        confine_to_limits(program, ceilings_);
        for (const Use& use : program.uses) use_variables_.push_back(variables_in(use, program));
        for (int variable = 0; variable < count(program.variables); ++variable)
            if (program.variable(variable).is_passing()) passing_.push_back(variable);
    }

    Ranges run(const Ranges& first) {
        overall_ = program_.other_starts.empty() ? first : bounds_of(program_);
        leave(program_.start, first);
        for (const int section : program_.entries) leave(section, first);
        for (const int section : program_.other_starts) leave(section, bounds_of(program_));
        while (!sections_.waiting.empty()) {
            rank_ = take_section();
            const int section = item(flow_.order, rank_);
            const Ranges& entering = sections_.known[rank_].ranges;
            if (program_.scene(section).end == Scene::End::no)
                follow(program_.scene(section).code, entering, section);
            else if (watcher_)
                watcher_(section, 0, entering);
        }
        return overall_;
    }

  private:
    /// On to the end of the component, and then back by the shortest loop. So what is found far on comes back all at
    /// once, and not one thing at a time.
    int take_section() {
        std::set<int>& waiting = sections_.waiting;
        auto next = waiting.upper_bound(rank_);
        if (next != waiting.begin() &&
            (next == waiting.end() || item(flow_.component, *next) != item(flow_.component, rank_)))
            --next;
        return waiting.extract(next).value();
    }

    void leave(int section, Ranges ranges) {
        ++departures_;
        for (const int variable : passing_) item(ranges, variable) = exactly(0);
        sections_.add(item(flow_.rank, section), std::move(ranges), item(flow_.rank, section) <= rank_, ceilings_);
    }

    /// Returns false if it always sends the reader away.
    bool set(const Set& step, Ranges& ranges) {
        const int score = program_.score_behind(step.variable);
        const Range before = item(ranges, score);
        const bool rises = step.amount.op == Op::add && step.amount.parts[0] == variable(score) &&
                           range_of(step.amount.parts[1], ranges, program_).low >= 0;
        assign_range(program_, ranges, step.variable, range_of(step.amount, ranges, program_));
        for (const int each : {score, step.variable})
            item(overall_, each) = hull(item(overall_, each), item(ranges, each));
        Range& after = item(ranges, score);
        if (program_.variable(score).zero == none || before.high <= 0 || after.low > 0 ||
            (rises && score == step.variable))
            return true;
        Ranges spent = ranges;
        item(spent, score).high = std::min(after.high, 0);
        leave(program_.variable(score).zero, std::move(spent));
        if (before.low > 0) after.low = 1;
        return !after.empty();
    }

    /// A section's code, or with no section a use's. Returns the ranges at its end, if that can be reached.
    Ranges follow(const Code& code, Ranges entering, int section) {
        Frontier steps;
        steps.add(0, std::move(entering), false, ceilings_);
        while (!steps.waiting.empty()) {
            int at = steps.take();
            Ranges ranges = steps.known[at].ranges;
            for (; at < count(code); ++at) {
                if (watcher_ && section != none) watcher_(section, at, ranges);
                const bool goes_on = take(item(code, at), at, ranges, steps);
                if (!goes_on) break;
                if (at + 1 == count(code)) steps.add(at + 1, ranges, false, ceilings_);
            }
        }
        return std::move(steps.known[count(code)].ranges);
    }

    /// Returns whether it simply leads to the next step. Other ways on are added to `steps`.
    bool take(const Step& step, int at, Ranges& ranges, Frontier& steps) {
        const auto go = [&](int to, Ranges there) { steps.add(to, std::move(there), to <= at, ceilings_); };
        const auto branch = [&](int to, const Amount& condition, bool holds) {
            Ranges narrowed = ranges;
            if (assume(condition, holds, narrowed, program_)) go(to, std::move(narrowed));
        };
        bool goes_on = false;
        step.visit([&](const Set& change) { goes_on = set(change, ranges); },
                   [&](const Display auto&) { goes_on = true; },
                   [&](const Leave& way) { leave(way.section, std::move(ranges)); },
                   [&](const Jump& jump) { go(jump.to, std::move(ranges)); },
                   [&](const Unless& unless) {
                       branch(at + 1, unless.condition, true);
                       branch(unless.to, unless.condition, false);
                   },
                   [&](const Drop& drop) {
                       drop_range(program_, ranges, drop);
                       for (const int kind : kinds_of(program_, drop))
                           for (const Member& member : *item(program_.kinds, kind).members)
                               item(overall_, member.variable).low = std::min(item(overall_, member.variable).low, 0);
                       for (const int score : fatal_drops(program_, drop))
                           if (const Range left = item(ranges, score); left.low <= 0 && left.high > 0)
                               leave(program_.variable(score).zero, ranges);
                       goes_on = true;
                   },
                   [&](const Ask& ask) {
                       branch(at + 1, ask.open, true);
                       go(ask.declined, ranges);
                   },
                   [&](const Stand& stand) {
                       if (stand.onward != none) go(stand.onward, ranges);
                       for (const Option& option : stand.options) branch(option.to, option.open, true);
                       bool grown = false;
                       for (std::size_t i = 0; stand.usable && i < program_.uses.size(); ++i) grown |= use(i, ranges);
                       if (grown) go(stand.again, ranges);
                   });
        return goes_on;
    }

    /// Adds what the use can make of the ranges, and returns whether that is anything. A sheet may have many uses,
    /// each open at nearly every stand, so it is remembered for which ranges of its own variables one adds nothing.
    bool use(std::size_t index, Ranges& ranges) {
        Ranges own;
        for (const int variable : use_variables_[index]) own.push_back(item(ranges, variable));
        if (own == idle_uses_[index]) return false;
        const Use& use = program_.uses[index];
        const long departures = departures_;
        Ranges open = ranges;
        const Ranges after =
            assume(use.open, true, open, program_) ? follow(use.code, std::move(open), none) : Ranges{};
        const bool grown = !after.empty() && absorb(ranges, after);
        if (!grown && departures == departures_) idle_uses_[index] = std::move(own);
        return grown;
    }

    const Program& program_;
    const Flow& flow_;
    const Watcher& watcher_;
    Ranges ceilings_; // to which a range is widened
    Ranges overall_;
    Frontier sections_; // by rank
    int rank_ = none;
    std::vector<int> passing_;
    long departures_ = 0;
    std::vector<std::set<int>> use_variables_;
    std::vector<Ranges> idle_uses_;
};

} // namespace

bool has_room(const Program& program, int places) {
    constexpr std::size_t most_ranges = 20'000'000;
    return program.variables.size() * static_cast<std::size_t>(places) <= most_ranges;
}

Ranges follow_ranges(const Program& program, const Flow& flow, const Ranges& first, const Watcher& watcher) {
    return Follower(program, flow, watcher).run(first);
}

} // namespace tabook::rules
