#include "rules/solver/heroes.hpp"

#include "rules/analysis/distribution.hpp"

#include <map>

namespace tabook::rules {
namespace {

bool is_read_later(const Program& program, int score) {
    return std::ranges::any_of(program.beginnings, [&](const Beginning& each) {
        return reads(each.amount, score) || reads(each.amount, start_of(score));
    });
}

/// Forgets of one score what cannot matter.
void blur(const Model& model, Values& hero, int score) {
    const Program& program = model.program;
    const Ranges& live = model.liveness.at(model.flow.point(program.start, 0));
    if (program.variable(score).kind != Variable::Kind::score || is_read_later(program, score) ||
        std::ranges::count(program.points.among, score) > 0 || !item(live, start_of(score)).empty())
        return;
    const Range live_range = item(live, score);
    item(hero, score) =
        live_range.empty() ? item(model.liveness.overall(), score).high : live_range.nearest(item(hero, score));
    item(hero, start_of(score)) = item(model.liveness.stand_ins(), start_of(score));
}

/// To each list of picks, adds each way to take so many more from `open`.
class Picker {
  public:
    Picker(std::vector<int> open, bool repeats, std::size_t most)
        : open_(std::move(open)), stride_(repeats ? 0 : 1), most_(most) {}

    std::vector<Picks> extend(std::vector<Picks> all, int wanted) && {
        for (Picks& picks : all) add(0, picks, wanted);
        return std::move(out_);
    }

  private:
    void add(int first, Picks& picks, int wanted) {
        if (out_.size() >= most_) return;
        if (wanted <= 0) return out_.push_back(picks);
        for (int i = first; i + stride_ * (wanted - 1) < count(open_); ++i) {
            picks.push_back(item(open_, i));
            add(i + stride_, picks, wanted - 1);
            picks.pop_back();
        }
    }

    std::vector<int> open_;
    int stride_;
    std::size_t most_;
    std::vector<Picks> out_;
};

} // namespace

std::vector<Hero> all_heroes(const Model& model) {
    const Program& program = model.program;
    const std::size_t most = 2'000'000 / (program.variables.size() + 10);
    Distributions dice(program);
    std::vector<Hero> heroes{{Values(program.variables.size())}};
    for (const Beginning& each : program.beginnings) {
        std::map<Values, double> next;
        for (const Hero& hero : heroes) {
            if (next.size() >= most) break;
            for (const auto& [value, chance] : dice.of(each.amount, hero.values)) {
                Values values = hero.values;
                begin_with(program, values, each.variable, value);
                blur(model, values, each.variable);
                next[std::move(values)] += hero.share * chance;
            }
        }
        heroes.clear();
        for (const auto& [values, share] : next) heroes.push_back({values, share});
        std::stable_sort(heroes.begin(), heroes.end(),
                         [](const Hero& a, const Hero& b) { return a.share > b.share * (1 + 1e-9); });
    }
    return heroes;
}

Values typical_of(const Model& model, Values hero) {
    for (const Beginning& each : model.program.beginnings) blur(model, hero, each.variable);
    return hero;
}

Values hero_at(const Model& model, double quantile) {
    constexpr double rare = 1e-4; // so that exploding dice have a top
    Distributions dice(model.program);
    Values hero(model.program.variables.size());
    for (const Beginning& each : model.program.beginnings) {
        double below = 0;
        int chosen = 0;
        for (const auto& [value, chance] : dice.of(each.amount, hero)) {
            chosen = value;
            below += chance;
            if (below >= quantile - rare) break;
        }
        begin_with(model.program, hero, each.variable, chosen);
    }
    return hero;
}

std::vector<Picks> all_picks(const Program& program, const Picks& fixed, std::size_t most) {
    std::vector<int> readings(program.variables.size());
    for (const Scene& scene : program.scenes)
        for (const Step& step : scene.code)
            each_read(step, [&](int variable, int /*rule*/) { ++item(readings, variable); });
    std::vector<Picks> all{fixed};
    for (const TalentGroup& group : program.talent_groups) {
        std::vector<int> open = group.talents;
        const auto held = std::erase_if(open, [&](int talent) { return std::ranges::count(fixed, talent) > 0; });
        std::stable_sort(open.begin(), open.end(), [&](int a, int b) { return item(readings, a) > item(readings, b); });
        all = Picker(open, false, most).extend(std::move(all), group.choose - static_cast<int>(held));
    }
    all = Picker(program.points.among, true, most).extend(std::move(all), program.points.share);
    for (Picks& each : all) std::sort(each.begin(), each.end());
    return all;
}

} // namespace tabook::rules
