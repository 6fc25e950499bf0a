#include "rules/analysis/readers.hpp"

#include "rules/analysis/range.hpp"
#include "rules/hero.hpp"

#include <set>
#include <unordered_set>

namespace tabook::rules {
namespace {

struct Reader {
    State state;
    int use = none; // that they are in the middle of
    int at = 0;     // in its code
    /// What they have found, their life, their foe's wounds, and their other scores.
    std::array<long long, 4> fortune{};
};

/// Readers wait where they decide or roll, and the place that has had the fewest turns is next. So the search goes deep
/// into the book before it tries every way of coming to one place.
class Crowd {
  public:
    [[nodiscard]] bool empty() const { return turns_.empty(); }

    void add(int point, Reader reader) {
        Queue& queue = queues_[point];
        queue.readers.push_back(std::move(reader));
        std::ranges::push_heap(queue.readers, {}, &Reader::fortune);
        turns_.emplace(queue.turns, point);
    }

    /// The most fortunate get furthest, but some ways are only for the others: so they take turns.
    Reader take() {
        const int point = turns_.extract(turns_.begin()).value().second;
        Queue& queue = queues_[point];
        if (queue.turns % 2 == 0) std::ranges::pop_heap(queue.readers, {}, &Reader::fortune);
        ++queue.turns;
        Reader reader = std::move(queue.readers.back());
        queue.readers.pop_back();
        if (!queue.readers.empty()) turns_.emplace(queue.turns, point);
        return reader;
    }

  private:
    struct Queue {
        std::vector<Reader> readers; // a heap
        int turns = 0;
    };
    std::map<int, Queue> queues_;
    std::set<std::pair<int, int>> turns_; // of the points where somebody waits
};

class ReaderSearch {
  public:
    ReaderSearch(const Program& program, const Flow& flow, long budget, const Lookout& lookout)
        : program_(program), flow_(flow), lookout_(lookout), dice_(program), budget_(budget) {}

    bool run() {
        constexpr int heroes = 300;
        RandomSource random;
        std::vector<int> starts = program_.entries;
        starts.push_back(program_.start);
        for (int i = 0; i < heroes; ++i) wait({{random_hero(program_, random), item(starts, i % count(starts))}});
        for (const int section : program_.other_starts) wait({{random_hero(program_, random), section}});
        while (!crowd_.empty() && budget_ > 0) branch(crowd_.take());
        return crowd_.empty() && complete_;
    }

  private:
    [[nodiscard]] const Step& step_of(const Reader& reader) const {
        return reader.use == none ? step_at(program_, reader.state)
                                  : item(item(program_.uses, reader.use).code, reader.at);
    }

    void branch(const Reader& reader) {
        const Step& step = step_of(reader);
        if (!step.is_decision() && step.as_roll() == nullptr) return go_on(reader);
        if (lookout_(reader.state, step)) budget_ = 0;
        if (const Set* roll = step.as_roll()) {
            Values outcomes = outcomes_of(roll->amount, reader.state.values, program_, dice_);
            complete_ = complete_ && !outcomes.empty();
            if (outcomes.empty())
                outcomes = {evaluate(roll->amount, reader.state.values, program_.tables, chance_.die())};
            for (const int value : outcomes) {
                Reader next = reader;
                const bool stays = perform(next, {Set{roll->variable, number(value)}});
                if (stays) go_on(std::move(next));
            }
            return;
        }
        for (const Action action : actions_at(program_, reader.state)) {
            Reader next{reader.state, action.kind == Action::Kind::use ? action.index : none};
            if (take(program_, next.state, action))
                wait(std::move(next));
            else
                go_on(std::move(next));
        }
    }

    /// As far as the next decision, roll or section.
    void go_on(Reader reader) {
        for (bool stays = true; stays;) {
            if (reader.use != none && reader.at == count(item(program_.uses, reader.use).code)) reader.use = none;
            const Step& step = step_of(reader);
            if (step.is_decision() || step.as_roll() != nullptr) return wait(std::move(reader));
            if (lookout_(reader.state, step)) budget_ = 0;
            stays = perform(reader, step);
        }
    }

    /// Returns false if it sends the reader to a section, where they then wait.
    bool perform(Reader& reader, const Step& step) {
        const int section =
            execute(program_, step, reader.state.values, reader.use == none ? reader.state.step : reader.at);
        if (section == none) return true;
        enter(program_, reader.state, section);
        wait({std::move(reader.state)});
        return false;
    }

    void wait(Reader reader) {
        --budget_;
        const State& state = reader.state;
        if (program_.scene(state.section).end != Scene::End::no) return;
        const int point = flow_.point(state.section, state.step);
        const bool is_new = seen_.insert(hash_of(reader, point)).second;
        if (!is_new) return;
        reader.fortune = fortune_of(state.values);
        crowd_.add(point, std::move(reader));
    }

    static std::uint64_t hash_of(const Reader& reader, int point) {
        constexpr int late_round = 30; // later ones are alike, or no fight would ever be done with
        std::uint64_t hash = 0;
        const auto mix = [&](int value) {
            hash = (hash + static_cast<std::uint32_t>(value) + 1) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 29U;
        };
        for (const int value : {point, reader.use, reader.use == none ? 0 : reader.at}) mix(value);
        for (int variable = 0; variable < count(reader.state.values); ++variable) {
            const int value = item(reader.state.values, variable);
            mix(variable == round_variable ? std::min(value, late_round) : value);
        }
        return hash;
    }

    [[nodiscard]] decltype(Reader::fortune) fortune_of(const Values& values) const {
        decltype(Reader::fortune) fortune{};
        for (int index = 0; index < count(values); ++index) {
            const Variable& variable = program_.variable(index);
            if (variable.is_found()) fortune[0] += item(values, index);
            if (variable.kind == Variable::Kind::foe) fortune[2] -= item(values, index);
            if (variable.kind == Variable::Kind::score) fortune[variable.zero != none ? 1 : 3] += item(values, index);
        }
        return fortune;
    }

    const Program& program_;
    const Flow& flow_;
    const Lookout& lookout_;
    Distributions dice_;
    RandomSource chance_;
    Crowd crowd_;
    std::unordered_set<std::uint64_t> seen_;
    long budget_;
    bool complete_ = true;
};

} // namespace

bool follow_readers(const Program& program, const Flow& flow, long budget, const Lookout& lookout) {
    constexpr long most_moves = 400'000;
    constexpr long most_values = 16'000'000; // that the waiting readers may hold in all
    budget = std::min({budget, most_moves, most_values / (1 + count(program.variables))});
    return ReaderSearch(program, flow, budget, lookout).run();
}

Values outcomes_of(const Amount& amount, const Values& values, const Program& program, Distributions& dice) {
    constexpr int largest_roll = 2000;
    Ranges ranges;
    for (const int value : values) ranges.push_back(exactly(value));
    bool small = true;
    each_part(amount, [&](const Amount& part) {
        small = small && (!has_dice(part) || range_of(part, ranges, program).high <= largest_roll);
    });
    if (!small) return {};
    try {
        Values outcomes;
        dice.tidy();
        for (const auto& [value, chance] : dice.of(amount, values)) outcomes.push_back(value);
        return outcomes;
    } catch (const TooMuch&) {
        return {};
    }
}

} // namespace tabook::rules
