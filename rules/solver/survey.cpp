#include "rules/solver/survey.hpp"

#include "rules/iteration/runner.hpp"
#include "rules/iteration/states.hpp"

#include <map>
#include <numeric>
#include <queue>

namespace tabook::rules {
namespace {

std::vector<int> all_variables(const Program& program) {
    std::vector<int> variables(program.variables.size());
    std::iota(variables.begin(), variables.end(), 0);
    return variables;
}

class Surveyor {
  public:
    Surveyor(const Model& model, const std::vector<Values>& heroes, Budget budget)
        : model_(model), heroes_(heroes), budget_(budget),
          states_(model, all_variables(model.program), model.liveness.stand_ins()),
          survey_{.passed = std::vector<bool>(static_cast<std::size_t>(model.flow.points()))},
          runner_(model, model.program, budget_, [this](const State& state) {
              item(survey_.passed, model_.point(state)) = true;
              return false;
          }) {}

    Survey run() && {
        try {
            for (StateId hero = 0; hero < heroes_.size(); ++hero) add({heroes_[hero], model_.program.start}, hero);
            firsts_ = states_.size();
            // The points take turns, so the search gets to the end of a long book before it has tried all of the start.
            for (auto next = waiting_.begin(); !waiting_.empty();
                 next = next != waiting_.end() ? next : waiting_.begin()) {
                follow(next->second.front());
                next->second.pop();
                next = next->second.empty() ? waiting_.erase(next) : std::next(next);
            }
        } catch (const OverBudget&) {
            survey_.is_complete = false;
        }
        for (const auto& [section, state] : stuck_) survey_.stuck.push_back(way_to(state));
        return std::move(survey_);
    }

  private:
    /// The origin of a first state is its hero.
    void add(const State& state, StateId origin) {
        item(survey_.passed, model_.point(state)) = true;
        if (model_.program.scene(state.section).end != Scene::End::no) return;
        budget_.spend(1 + count(state.values) / 32);
        const StateId id = states_.add(state);
        if (id < origins_.size()) return;
        if (states_.bytes() > budget_.memory) throw OverBudget{};
        origins_.push_back(origin);
        waiting_[model_.point(state)].push(id);
    }

    void follow(StateId id) {
        const State state = states_[id];
        const std::vector<Action> actions = runner_.actions(state);
        if (actions.empty()) stuck_.try_emplace(state.section, id);
        for (const Action action : actions) try {
                const double omitted =
                    runner_.act(state, action, [&](const State& next, double /*chance*/) { add(next, id); });
                survey_.is_complete = survey_.is_complete && omitted == 0;
            } catch (const TooMuch&) {
                survey_.is_complete = false;
            }
    }

    [[nodiscard]] StuckWay way_to(StateId id) const {
        const State end = states_[id];
        StuckWay stuck{end.section, {}, {end.section}};
        for (; id >= firsts_; id = origins_[id])
            if (const int section = states_[origins_[id]].section; section != stuck.way.back())
                stuck.way.push_back(section);
        std::ranges::reverse(stuck.way);
        stuck.hero = heroes_[origins_[id]];
        each_read(step_at(model_.program, end), [&](int variable, int /*rule*/) {
            const std::pair held(variable, item(end.values, variable));
            if (std::ranges::find(stuck.holding, held) == stuck.holding.end()) stuck.holding.push_back(held);
        });
        return stuck;
    }

    const Model& model_;
    const std::vector<Values>& heroes_;
    Budget budget_;
    States states_;
    Survey survey_;
    Runner runner_;
    std::vector<StateId> origins_; // by state
    std::size_t firsts_ = 0;
    std::map<int, std::queue<StateId>> waiting_; // by point
    std::map<int, StateId> stuck_;               // by section
};

} // namespace

Survey survey_of(const Model& model, const std::vector<Values>& heroes, Budget budget) {
    return Surveyor(model, heroes, budget).run();
}

} // namespace tabook::rules
