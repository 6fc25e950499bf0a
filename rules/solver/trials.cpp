#include "rules/solver/trials.hpp"

#include <set>

namespace tabook::rules {
namespace {

constexpr int most_plays = 20'000;
constexpr int most_fought = 1'000; // of each fight

class Trier {
  public:
    Trier(const Program& program, const Player& player)
        : program_(program), player_(player), trials_{.sections = std::vector<Trials::Count>(program.scenes.size())},
          last_play_(program.scenes.size(), none) {}

    Trials run() && {
        for (; trials_.plays < most_plays && steps_ + player_.thought() < player_.steps; ++trials_.plays) try_once();
        return std::move(trials_);
    }

  private:
    void try_once() {
        const Machine machine(program_, random_.die(),
                              [this](const State& state, const Step& step) { watch(state, step); });
        section_ = program_.start;
        fight_ = nullptr;
        met_.clear();
        ++steps_;
        const State state = play(program_, machine, player_.hero(random_),
                                 [&](const State& at, const auto& open) { return player_.choose(at, open, random_); });
        come_to(state.section);
        const Scene::End end = program_.scene(state.section).end;
        trials_.won += end == Scene::End::victory ? 1 : 0;
        item(trials_.sections, section_).fell += end == Scene::End::death ? 1 : 0;
        if (fight_ != nullptr && end != Scene::End::no) ++fight_->fell;
    }

    void come_to(int section) {
        if (item(last_play_, section) != trials_.plays) ++item(trials_.sections, section).came;
        item(last_play_, section) = trials_.plays;
    }

    void watch(const State& state, const Step& step) {
        ++steps_;
        if (state.step == 0) {
            section_ = state.section;
            come_to(section_);
        }
        if (const auto* foe = step.as<NextFoe>(); foe != nullptr && foe->index == 0) {
            fight_ = &trials_.fights[{section_, step.rule}];
            ++fight_->came;
            if (!met_.contains(fight_)) ++fight_->plays;
            met_.insert(fight_);
            if (fight_->fought < most_fought) fight_out(state);
        }
        if (step.is<EndFight>()) ++fight_->won;
        if (step.is<EndFight>() || step.is<Leave>()) fight_ = nullptr;
    }

    /// As "To the end" does on the site: it declines all that it is asked.
    void fight_out(State state) {
        const Die die = asides_.die();
        ++fight_->fought;
        for (int steps = 0; steps < 10 * most_moves; ++steps) {
            const Step& step = step_at(program_, state);
            if (step.is<EndFight>()) ++fight_->won_if_fought;
            const bool is_over = step.is<EndFight>() ||
                                 (step.is_decision() ? take(program_, state, actions_at(program_, state).back())
                                                     : execute(program_, step, state.values, state.step, die) != none);
            if (is_over) return;
        }
    }

    const Program& program_;
    const Player& player_;
    Trials trials_;
    RandomSource random_;
    RandomSource asides_;
    long long steps_ = 0;
    std::vector<int> last_play_; // by section: the last that came to it
    int section_ = 0;
    Trials::Count* fight_ = nullptr;
    std::set<const Trials::Count*> met_; // the fights of this play
};

} // namespace

State play(const Program& program, const Machine& machine, Values hero,
           const std::function<Action(const State&, const std::vector<Action>&)>& choose) {
    State state{std::move(hero), program.start};
    for (int moves = 0; moves < most_moves; ++moves) {
        const std::vector<Action> open = machine.advance(state);
        if (open.empty()) break;
        machine.act(state, choose(state, open));
    }
    return state;
}

bool has_won(const Program& program, const State& state) {
    return program.scene(state.section).end == Scene::End::victory;
}

Trials run_trials(const Program& program, const Player& player) { return Trier(program, player).run(); }

} // namespace tabook::rules
