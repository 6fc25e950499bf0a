#include "rules/solver/trials.hpp"

#include <algorithm>

namespace tabook::rules {
namespace {

constexpr int most_plays = 20'000;
constexpr int most_moves = 5'000; // in one play

class Playing {
  public:
    Playing(const Program& program, const Player& player) : program_(program), player_(player) {}

    [[nodiscard]] bool has_time() const { return steps_ < player_.steps; }

    /// Returns how it ends. `witness` is told of each step, and `on_action` of each decision.
    State play(const Witness& witness, const std::function<void(const State&, Action)>& on_action) {
        const Machine machine(program_, random_.die(), [&](const State& state, const Step& step) {
            ++steps_;
            witness(state, step);
        });
        hero = player_.hero(random_);
        State state{hero, program_.start};
        ++steps_;
        for (int moves = 0; moves < most_moves; ++moves) {
            const std::vector<Action> open = machine.advance(state);
            if (open.empty()) break;
            const Action action = player_.choose(state, open, random_);
            on_action(state, action);
            machine.act(state, action);
        }
        return state;
    }

    Values hero;

  private:
    const Program& program_;
    const Player& player_;
    RandomSource random_;
    long long steps_ = 0;
};

} // namespace

Trials run_trials(const Program& program, const Player& player) {
    Trials trials{.sections = std::vector<Trials::Count>(program.scenes.size())};
    std::vector<int> last_play(program.scenes.size(), none);
    for (Playing playing(program, player); trials.plays < most_plays && playing.has_time(); ++trials.plays) {
        int section = program.start;
        Trials::Count* fight = nullptr;
        const auto come_to = [&](int next) {
            if (item(last_play, next) != trials.plays) ++item(trials.sections, next).came;
            item(last_play, next) = trials.plays;
        };
        const State end = playing.play(
            [&](const State& state, const Step& step) {
                section = state.step == 0 ? state.section : section;
                if (state.step == 0) come_to(section);
                if (const auto* foe = step.as<NextFoe>(); foe != nullptr && foe->index == 0) {
                    fight = &trials.fights[{section, step.rule}];
                    ++fight->came;
                }
                if (step.is<EndFight>()) ++fight->won;
                if (step.is<EndFight>() || step.is<Leave>()) fight = nullptr;
            },
            [](const State&, Action) {});
        come_to(end.section);
        const Scene::End how = program.scene(end.section).end;
        trials.won += how == Scene::End::victory ? 1 : 0;
        item(trials.sections, section).fell += how == Scene::End::death ? 1 : 0;
        if (fight != nullptr && how != Scene::End::no) ++fight->fell;
    }
    return trials;
}

std::optional<Play> usual_win(const Program& program, const Player& player) {
    constexpr int enough = 300;
    std::map<std::vector<int>, int> times;
    std::optional<Play> usual;
    std::pair<int, int> best; // the most often, and then the shortest
    Playing playing(program, player);
    for (int wins = 0; wins < enough && playing.has_time();) {
        std::vector<Leg> legs;
        bool returning = false; // to the top of the section, from something done in it
        const auto begin_leg = [&](const State& state) {
            if (!legs.empty()) legs.back().leaving = state.values;
            legs.push_back({state.section});
        };
        const State end = playing.play(
            [&](const State& state, const Step& step) {
                if (state.step == 0 && (!returning || state.section != legs.back().section)) begin_leg(state);
                returning = step.is<Jump>() || step.is<Stand>();
            },
            [&](const State& state, Action action) {
                legs.back().deeds.push_back({action, &step_at(program, state)});
            });
        if (program.scene(end.section).end != Scene::End::victory) continue;
        ++wins;
        begin_leg(end);
        legs.back().leaving = end.values;
        std::vector<int> way(legs.size());
        std::ranges::transform(legs, way.begin(), &Leg::section);
        ++times[way];
        if (const std::pair rank(times[way], -count(way)); !usual || rank > best) {
            best = rank;
            usual = {playing.hero, std::move(legs)};
        }
    }
    return usual;
}

} // namespace tabook::rules
