#include "rules/solver/heroes.hpp"

#include <map>

namespace tabook::rules {
namespace {

bool is_read_later(const Program& program, int score) {
    bool read = false;
    for (const Beginning& each : program.beginnings)
        each_part(each.amount,
                  [&](const Amount& part) { read = read || part == variable(score) || part == variable(score + 1); });
    return read;
}

/// Forgets of one score what cannot matter.
void blur(const Ground& ground, Values& hero, int score) {
    const Program& program = ground.program;
    const Ranges& needs = ground.needs.at(program.start, 0);
    if (program.variable(score).kind != Variable::Kind::score || is_read_later(program, score) ||
        !item(needs, score + 1).empty())
        return;
    const Range need = item(needs, score);
    item(hero, score) = need.empty() ? item(ground.needs.overall(), score).high : need.nearest(item(hero, score));
    item(hero, score + 1) = item(ground.needs.stand_ins(), score + 1);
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

std::vector<Hero> all_heroes(Ground& ground) {
    const Program& program = ground.program;
    const std::size_t most = 2'000'000 / (program.variables.size() + 10);
    std::vector<Hero> heroes{{Values(program.variables.size())}};
    for (const Beginning& each : program.beginnings) {
        std::map<Values, double> next;
        for (const Hero& hero : heroes)
            for (const auto& [value, chance] :
                 next.size() < most ? ground.dice.of(each.amount, hero.values) : Distribution{}) {
                Values values = hero.values;
                begin_with(program, values, each.variable, value);
                blur(ground, values, each.variable);
                next[std::move(values)] += hero.share * chance;
            }
        heroes.clear();
        for (const auto& [values, share] : next) heroes.push_back({values, share});
        std::stable_sort(heroes.begin(), heroes.end(),
                         [](const Hero& a, const Hero& b) { return a.share > b.share * (1 + 1e-9); });
    }
    return heroes;
}

Values typical_of(const Ground& ground, Values hero) {
    for (const Beginning& each : ground.program.beginnings) blur(ground, hero, each.variable);
    return hero;
}

Values hero_at(Ground& ground, double quantile) {
    constexpr double rare = 1e-4; // so that exploding dice have a top
    Values hero(ground.program.variables.size());
    for (const Beginning& each : ground.program.beginnings) {
        double below = 0;
        int chosen = 0;
        for (const auto& [value, chance] : ground.dice.of(each.amount, hero)) {
            chosen = value;
            if ((below += chance) >= quantile - rare) break;
        }
        begin_with(ground.program, hero, each.variable, chosen);
    }
    return hero;
}

std::vector<Talents> talent_choices(const Program& program, const Talents& fixed, std::size_t most) {
    Talents open = program.variables_of(Variable::Kind::talent);
    std::erase_if(open, [&](int talent) { return std::ranges::find(fixed, talent) != fixed.end(); });
    std::vector<int> readings(program.variables.size());
    const auto note = [&](const Amount& part) {
        if (part.op == Op::variable) ++item(readings, part.value);
    };
    for (const Scene& scene : program.scenes)
        for (const Step& step : scene.code) {
            each_part(step.amount, note);
            for (const Option& option : step.options) each_part(option.open, note);
        }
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
