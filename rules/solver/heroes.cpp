#include "rules/solver/heroes.hpp"

#include <map>

namespace tabook::rules {
namespace {

bool is_read_later(const Program& program, int score) {
    return std::ranges::any_of(program.beginnings, [&](const Beginning& each) {
        return reads(each.amount, score) || reads(each.amount, start_of(score));
    });
}

/// Forgets of one score what cannot matter.
void blur(const Context& context, Values& hero, int score) {
    const Program& program = context.program;
    const Ranges& live = context.liveness.at(program.start, 0);
    if (program.variable(score).kind != Variable::Kind::score || is_read_later(program, score) ||
        !item(live, start_of(score)).empty())
        return;
    const Range live_range = item(live, score);
    item(hero, score) =
        live_range.empty() ? item(context.liveness.overall(), score).high : live_range.nearest(item(hero, score));
    item(hero, start_of(score)) = item(context.liveness.stand_ins(), start_of(score));
}

void add_choices(std::span<const int> open, Talents& chosen, std::size_t wanted, std::size_t most,
                 std::vector<Talents>& out) {
    if (chosen.size() >= wanted) return out.push_back(chosen);
    for (std::size_t i = 0; i + wanted - chosen.size() <= open.size() && out.size() < most; ++i) {
        chosen.push_back(open[i]);
        add_choices(open.subspan(i + 1), chosen, wanted, most, out);
        chosen.pop_back();
    }
}

} // namespace

std::vector<Hero> all_heroes(Context& context) {
    const Program& program = context.program;
    const std::size_t most = 2'000'000 / (program.variables.size() + 10);
    std::vector<Hero> heroes{{Values(program.variables.size())}};
    for (const Beginning& each : program.beginnings) {
        std::map<Values, double> next;
        for (const Hero& hero : heroes)
            for (const auto& [value, chance] :
                 next.size() < most ? context.dice.of(each.amount, hero.values) : Distribution{}) {
                Values values = hero.values;
                begin_with(program, values, each.variable, value);
                blur(context, values, each.variable);
                next[std::move(values)] += hero.share * chance;
            }
        heroes.clear();
        for (const auto& [values, share] : next) heroes.push_back({values, share});
        std::stable_sort(heroes.begin(), heroes.end(),
                         [](const Hero& a, const Hero& b) { return a.share > b.share * (1 + 1e-9); });
    }
    return heroes;
}

Values typical_of(const Context& context, Values hero) {
    for (const Beginning& each : context.program.beginnings) blur(context, hero, each.variable);
    return hero;
}

Values hero_at(Context& context, double quantile) {
    constexpr double rare = 1e-4; // so that exploding dice have a top
    Values hero(context.program.variables.size());
    for (const Beginning& each : context.program.beginnings) {
        double below = 0;
        int chosen = 0;
        for (const auto& [value, chance] : context.dice.of(each.amount, hero)) {
            chosen = value;
            below += chance;
            if (below >= quantile - rare) break;
        }
        begin_with(context.program, hero, each.variable, chosen);
    }
    return hero;
}

std::vector<Talents> talent_choices(const Program& program, const Talents& fixed, std::size_t most) {
    Talents open = program.variables_of(Variable::Kind::talent);
    std::erase_if(open, [&](int talent) { return std::ranges::find(fixed, talent) != fixed.end(); });
    std::vector<int> readings(program.variables.size());
    for (const Scene& scene : program.scenes)
        for (const Step& step : scene.code)
            each_read(step, [&](int variable, int /*rule*/) { ++item(readings, variable); });
    std::stable_sort(open.begin(), open.end(), [&](int a, int b) { return item(readings, a) > item(readings, b); });
    std::vector<Talents> all;
    Talents chosen = fixed;
    add_choices(open, chosen, static_cast<std::size_t>(program.talents_chosen), most, all);
    for (Talents& each : all) std::sort(each.begin(), each.end());
    return all;
}

Values with_talents(Values hero, const Talents& talents) {
    for (const int talent : talents) item(hero, talent) = 1;
    return hero;
}

} // namespace tabook::rules
