#include "rules/solver/best_play.hpp"

#include <algorithm>
#include <utility>

namespace tabook::rules {
namespace {

/// All that it takes to play the same again.
struct Record {
    struct Move {
        std::pair<int, int> place; // the section and the step
        Action action;
        bool was_best = false;
        Values faces{}; // of the dice between this move and the next
    };
    Values hero{};
    Values first_faces{};
    std::vector<Move> moves{};
};

std::optional<Record> usual_win(const Program& program, const Player& player) {
    constexpr int enough = 300;
    RandomSource random;
    std::map<Values, int> times; // by way
    std::optional<Record> usual;
    std::pair<int, int> best; // the most often, and then the shortest
    long long steps = 0;
    for (int wins = 0; wins < enough && steps + player.thought() < player.steps; ++steps) {
        Record record{player.hero(random)};
        Values way;
        const auto die = [&, cast = random.die()](int sides) {
            return (record.moves.empty() ? record.first_faces : record.moves.back().faces).emplace_back(cast(sides));
        };
        const Machine machine(program, die, [&](const State& state, const Step&) {
            ++steps;
            if (way.empty() || way.back() != state.section) way.push_back(state.section);
        });
        const auto choose = [&](const State& state, const std::vector<Action>& open) {
            record.moves.push_back({{state.section, state.step}, player.choose(state, open, random)});
            return record.moves.back().action;
        };
        if (!has_won(program, play(program, machine, record.hero, choose))) continue;
        ++wins;
        ++times[way];
        if (const std::pair rank(times[way], -count(way)); !usual || rank > best)
            std::tie(best, usual) = std::pair(rank, std::move(record));
    }
    return usual;
}

/// Returns the victory, if the same moves and dice lead to one and `allows` each move.
std::optional<State> replay(const Program& program, const Record& record, const Witness& witness,
                            const std::function<bool(const State&, std::size_t move)>& allows) {
    std::span<const int> faces = record.first_faces;
    bool has_same_dice = true;
    const auto die = [&](int sides) {
        has_same_dice = has_same_dice && !faces.empty() && faces[0] <= sides;
        return has_same_dice ? std::exchange(faces, faces.subspan(1))[0] : 1;
    };
    const Machine machine(program, die, witness);
    State state{record.hero, program.start};
    for (std::size_t i = 0; i < record.moves.size(); ++i) {
        const Record::Move& move = record.moves[i];
        const std::vector<Action> open = machine.advance(state);
        if (move.place != std::pair(state.section, state.step) || std::ranges::count(open, move.action) == 0 ||
            !allows(state, i))
            return std::nullopt;
        faces = move.faces;
        machine.act(state, move.action);
    }
    machine.advance(state);
    return has_same_dice && has_won(program, state) ? std::optional(state) : std::nullopt;
}

/// Cuts out each round trip, such as an offer or a look into a room, without which the rest is played as well.
Record without_idle_trips(const Program& program, Record record, const Judge& is_best) {
    constexpr int most_tries = 1'000;
    replay(program, record, {}, [&](const State& state, std::size_t move) {
        record.moves[move].was_best = is_best(state, record.moves[move].action);
        return true;
    });
    int tries = 0;
    // The last first, as a thing may be idle once its idle use has gone.
    for (int first = count(record.moves) - 1; first >= 0; --first)
        for (int end = count(record.moves) - 1; end > first && tries < most_tries; --end) {
            if (item(record.moves, end).place != item(record.moves, first).place) continue;
            ++tries;
            Record shorter = record;
            shorter.moves.erase(shorter.moves.begin() + first, shorter.moves.begin() + end);
            const auto is_as_good = [&](const State& state, std::size_t move) {
                return static_cast<int>(move) < first || !shorter.moves[move].was_best ||
                       is_best(state, shorter.moves[move].action);
            };
            if (!replay(program, shorter, {}, is_as_good)) continue;
            record = std::move(shorter);
            break;
        }
    return record;
}

} // namespace

std::optional<Play> best_play(const Program& program, const Player& player, const Judge& is_best) {
    const std::optional<Record> usual = usual_win(program, player);
    if (!usual) return std::nullopt;
    const Record record = without_idle_trips(program, *usual, is_best);
    Play play{record.hero};
    bool returning = false; // to the top of the section, from something done in it
    const auto begin_leg = [&](const State& state) {
        if (!play.legs.empty()) play.legs.back().leaving = state.values;
        play.legs.push_back({state.section, {}, state.values});
    };
    const auto watch = [&](const State& state, const Step& step) {
        if (state.step == 0 && (!returning || state.section != play.legs.back().section)) begin_leg(state);
        returning = step.is<Jump>() || step.is<Stand>();
    };
    const auto note = [&](const State& state, std::size_t move) {
        play.legs.back().deeds.push_back(
            {record.moves[move].action, &step_at(program, state), item(state.values, round_variable)});
        return true;
    };
    begin_leg(replay(program, record, watch, note).value());
    return play;
}

} // namespace tabook::rules
