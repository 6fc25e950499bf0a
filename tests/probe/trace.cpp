#include "tests/probe/probe.hpp"

#include "filter/base/text.hpp"
#include "formats/site/game_data.hpp"
#include "rules/solver/solver.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace tabook::probe {
namespace {

using Json = nlohmann::json;

/// The dice of templates/site/script/game/sheet.js.
rules::Die site_dice(std::uint32_t seed) {
    return [state = seed](int sides) mutable {
        std::uint32_t mixed = state += 0x9e3779b9U;
        for (const std::uint32_t factor : {0x21f0aaadU, 0x735a2d97U}) mixed = (mixed ^ (mixed >> 15U)) * factor;
        return 1 + static_cast<int>((std::uint64_t{mixed ^ (mixed >> 15U)} * static_cast<std::uint64_t>(sides)) >> 32U);
    };
}

class Tracer {
  public:
    explicit Tracer(const Book& book) : program_(book.game.value().program), names_(book) {
        for (std::size_t i = 0; i < program_.variables.size(); ++i)
            ids_.push_back(site_id(program_, static_cast<int>(i), names_));
    }

    /// From now on, it plays as well as can be.
    void solve() {
        solver_.emplace(program_, rules::Question{.work = 20'000'000, .memory = 500'000'000}).solve();
        strategy_ = solver_->strategy();
    }

    Json play(std::uint32_t seed) {
        const std::size_t most_stops = solver_ ? 5000 : 150;
        const rules::Machine machine(solver_ ? solver_->program() : program_, site_dice(seed));
        const rules::Values rolled = machine.roll_hero();
        const auto equipped = [&](rules::RandomSource&) { return solver_->equipped(rolled); };
        const rules::Player best = solver_ ? strategy_->player(equipped, 0) : rules::Player{};
        rules::State state{solver_ ? best.hero(random_)
                                   : rules::with_picks(program_, rolled, rules::random_picks(program_, {}, random_)),
                           program_.start};
        Json trace{{"seed", seed}, {"picks", Json::array()}};
        for (const int talent : program_.variables_of(rules::Variable::Kind::talent))
            if (rules::item(state.values, talent) != 0) trace["picks"].push_back(id(talent));
        for (const int score : program_.points.among)
            for (int value = rules::item(rolled, score); value < rules::item(state.values, score); ++value)
                trace["picks"].push_back(id(score));
        for (std::size_t stops = 0; stops < most_stops; ++stops) {
            const std::vector<rules::Action> actions = machine.advance(state);
            Json& stop = trace["stops"].emplace_back(
                Json{{"page", names_.section(static_cast<std::size_t>(state.section))}, {"values", sheet(state)}});
            if (actions.empty()) break;
            const rules::Action action =
                solver_ ? best.choose(state, actions, random_) : actions[random_.below(actions.size())];
            stop.update(described(action, state));
            machine.act(state, action);
        }
        return trace;
    }

  private:
    [[nodiscard]] const std::string& id(int variable) const { return ids_[static_cast<std::size_t>(variable)]; }

    [[nodiscard]] Json sheet(const rules::State& state) const {
        Json values = Json::object();
        for (std::size_t i = 0; i < ids_.size(); ++i)
            if (state.values[i] != 0) values[ids_[i]] = state.values[i];
        return values;
    }

    /// As the script calls it. Where an answer or a secret way leads, the page does not know.
    [[nodiscard]] Json described(rules::Action action, rules::State state) const {
        using Kind = rules::Action::Kind;
        const auto index = static_cast<std::size_t>(action.index);
        if (action.kind == Kind::use) return {{"action", "use " + id(program_.uses[index].variable)}};
        if (action.kind == Kind::drop) return {{"action", "drop " + id(action.index)}};
        if (action.kind != Kind::option)
            return {{"action", action.kind == Kind::read_on ? "on" : action.kind == Kind::yes ? "yes" : "no"}};
        const rules::Option& option = std::get<rules::Stand>(rules::step_at(program_, state).kind).options[index];
        if (option.kind != rules::Option::Kind::answer && option.kind != rules::Option::Kind::secret)
            return {{"action", cat(index)}};
        state.step = option.to;
        const int target = std::get<rules::Leave>(rules::step_at(program_, state).kind).section;
        return {{"typed", names_.section(static_cast<std::size_t>(target))}};
    }

    const rules::Program& program_;
    FileNames names_;
    std::vector<std::string> ids_;
    rules::RandomSource random_;
    std::optional<rules::Solver> solver_;
    std::unique_ptr<rules::Strategy> strategy_;
};

} // namespace

void print_plays(const Book& book, std::size_t count, bool best) {
    Tracer tracer(book);
    if (best) tracer.solve();
    for (std::uint32_t seed = 1; seed <= count; ++seed) std::cout << tracer.play(seed) << '\n';
}

} // namespace tabook::probe
