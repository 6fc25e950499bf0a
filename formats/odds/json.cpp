// The odds for scripts: `odds_json` of odds.hpp.
#include "filter/prose/check.hpp"
#include "formats/odds/figures.hpp"
#include "formats/odds/odds.hpp"
#include "formats/odds/walkthrough.hpp"

#include <nlohmann/json.hpp>

namespace tabook {
namespace {

using Ordered = nlohmann::ordered_json;
using Kind = rules::Variable::Kind;
using rules::item;

Ordered with_bounds(Ordered object, rules::Bounds chance) {
    object["low"] = for_json(chance.low);
    object["high"] = for_json(chance.high);
    return object;
}

class Writer {
  public:
    explicit Writer(const Verdict& verdict) : verdict_(verdict), odds_(verdict.odds) {}

    [[nodiscard]] Ordered all() const {
        Ordered json = with_bounds({{"format", 1},
                                    {"title", verdict_.job.book.settings.title},
                                    {"chance", for_json(odds_.chance.low)},
                                    {"exact", odds_.exact}},
                                   odds_.chance);
        json["prose-rules"] = count_prose_rules(verdict_.job.book, verdict_.job.sources);
        json["states"] = odds_.states;
        json["random"] = {{"plays", odds_.random.plays}, {"won", odds_.random.won}};
        json["best"] = {
            {"plays", odds_.best.plays}, {"won", odds_.best.won}, {"heroes", odds_.best_of_all ? "all" : "middling"}};
        json["heroes"] = {{"weakest", rated(odds_.weakest)},
                          {"middling", rated(odds_.middling)},
                          {"strongest", rated(odds_.strongest)}};
        for (const char* list : {"by-score", "without", "deaths", "fights", "stuck", "walkthrough"})
            json[list] = Ordered::array();
        for (const Curve& curve : curves_of(verdict_))
            for (const auto& [value, chance] : curve.chances)
                json["by-score"].push_back(with_bounds({{"name", key(curve.score)}, {"start", value}}, chance));
        for (const rules::Lack& lack : odds_.lacks)
            json["without"].push_back(with_bounds({{"name", key(lack.variable)}}, lack.chance));
        for (const int section : verdict_.deadly_sections()) json["deaths"].push_back(deaths(section));
        for (const auto& place : verdict_.fights()) json["fights"].push_back(fight(place));
        for (const rules::StuckWay& each : odds_.stuck) json["stuck"].push_back(stuck(each));
        for (const Stage& stage : walkthrough_of(verdict_))
            json["walkthrough"].push_back(at(stage.section, {{"do", stage.deeds}, {"sheet", stage.changes}}));
        if (verdict_.old != nullptr) json["against"] = Writer(*verdict_.old).all();
        return json;
    }

  private:
    [[nodiscard]] const std::string& key(int variable) const { return verdict_.job.book.game->variable(variable).key; }

    [[nodiscard]] Ordered at(int section, const Ordered& facts) const {
        Ordered json{{"section", verdict_.section(section).name}, {"number", verdict_.number(section)}};
        json.update(facts);
        return json;
    }

    [[nodiscard]] Ordered hero(const rules::Values& values) const {
        Ordered json{{"scores", Ordered::object()}, {"talents", Ordered::array()}};
        for (const int score : verdict_.variables(Kind::score)) json["scores"][key(score)] = item(values, score);
        for (const int talent : verdict_.variables(Kind::talent))
            if (item(values, talent) != 0) json["talents"].push_back(key(talent));
        return json;
    }

    [[nodiscard]] Ordered rated(const rules::RatedHero& each) const {
        return with_bounds(hero(each.values), each.chance);
    }

    [[nodiscard]] Ordered deaths(int section) const {
        const auto counts = [&](const rules::Trials& trials) {
            return Ordered{{"came", item(trials.sections, section).came},
                           {"died", item(trials.sections, section).fell}};
        };
        return at(section, {{"best", counts(odds_.best)}, {"random", counts(odds_.random)}});
    }

    [[nodiscard]] Ordered fight(std::pair<int, int> place) const {
        const auto counts = [&](const rules::Trials& trials) {
            const auto count = trials.in_fight(place);
            return Ordered{{"came", count.came},
                           {"won", count.won},
                           {"died", count.fell},
                           {"fought", count.fought},
                           {"won-if-fought", count.won_if_fought}};
        };
        return at(place.first,
                  {{"foes", verdict_.foes(place)}, {"best", counts(odds_.best)}, {"random", counts(odds_.random)}});
    }

    [[nodiscard]] Ordered stuck(const rules::StuckWay& each) const {
        Ordered way = Ordered::array();
        for (const int section : each.way) way.push_back(verdict_.section(section).name);
        return at(each.section, {{"hero", each.way.empty() ? Ordered() : hero(each.hero)}, {"way", way}});
    }

    const Verdict& verdict_;
    const rules::Odds& odds_;
};

} // namespace

std::string odds_json(const Verdict& verdict) {
    return Writer(verdict).all().dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

} // namespace tabook
