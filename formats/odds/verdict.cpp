#include "formats/odds/verdict.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/rules.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;
using rules::item;

Diagnostic stuck_warning(const Verdict& verdict, const rules::StuckWay& stuck) {
    const Section& section = verdict.section(stuck.section);
    return {Problem::stuck, section.place, cat("a reader can be stuck in ", quote(section.name), ", with nothing open"),
            "add a choice with {else}, or one without terms; the report shows a way there"};
}

} // namespace

std::string Verdict::label(int index) const { return cat(number(index), ' ', section(index).name); }

std::vector<int> Verdict::variables(Kind kind) const {
    return job.book.game ? job.book.game->program.variables_of(kind) : std::vector<int>();
}

std::string Verdict::hero_flag(const rules::Values& hero) const {
    std::vector<std::string> parts;
    for (const int score : variables(Kind::score))
        if (rules::has_dice(
                std::ranges::find(job.book.game->program.beginnings, score, &rules::Beginning::variable)->amount) ||
            std::ranges::count(job.book.game->program.points.among, score) > 0)
            parts.push_back(cat(job.book.game->variable(score).key, '=', item(hero, score)));
    for (const int talent : variables(Kind::talent))
        if (item(hero, talent) != 0) parts.push_back(job.book.game->variable(talent).key);
    return join(parts, ",");
}

std::vector<int> Verdict::deadly_sections() const {
    const auto toll = [&](int index) {
        return share_of(item(odds.best.sections, index).fell, odds.best.plays) +
               share_of(item(odds.random.sections, index).fell, odds.random.plays);
    };
    std::vector<int> deadly;
    for (int index = 0; index < rules::count(job.book.sections); ++index)
        if (toll(index) > 0) deadly.push_back(index);
    std::ranges::stable_sort(deadly, std::greater(), toll);
    return deadly;
}

std::vector<std::pair<int, int>> Verdict::fights() const {
    auto all = odds.random.fights;
    all.insert(odds.best.fights.begin(), odds.best.fights.end());
    std::vector<std::pair<int, int>> places;
    for (const auto& [place, count] : all) places.push_back(place);
    std::ranges::stable_sort(places, {}, [&](std::pair<int, int> place) { return number(place.first); });
    return places;
}

rules::Trials::Count Verdict::tries_at(std::pair<int, int> fight) const {
    constexpr int enough = 100;
    const rules::Trials::Count best = odds.best.in_fight(fight);
    const rules::Trials::Count random = odds.random.in_fight(fight);
    return best.fought >= std::min(enough, random.fought) ? best : random;
}

std::vector<std::string> Verdict::foes(std::pair<int, int> fight) const {
    std::vector<std::string> names;
    for (const Foe& foe : item(section(fight.first).rules, fight.second).foes) names.push_back(foe.name);
    return names;
}

std::vector<Curve> curves_of(const Verdict& verdict) {
    std::vector<Curve> curves;
    for (const int score : verdict.variables(Kind::score)) {
        Curve curve{score};
        std::map<int, double> shares;
        for (const rules::RatedHero& hero : verdict.odds.heroes) shares[item(hero.values, score)] += hero.share;
        for (const rules::RatedHero& hero : verdict.odds.heroes) {
            const int value = item(hero.values, score);
            rules::Bounds& sum = curve.chances.try_emplace(value, rules::Bounds{0, 0}).first->second;
            sum.low += hero.chance.low * hero.share / shares[value];
            sum.high += hero.chance.high * hero.share / shares[value];
        }
        if (curve.chances.size() > 1) curves.push_back(std::move(curve));
    }
    return curves;
}

Danger danger_of(const rules::Odds& odds) {
    Danger danger;
    for (const rules::Trials::Count& count : odds.random.sections)
        danger.deaths.push_back(share_of(count.fell, count.came));
    if (odds.walkthrough)
        for (const rules::Leg& leg : odds.walkthrough->legs)
            danger.best_way.push_back(static_cast<std::size_t>(leg.section));
    return danger;
}

void add_findings(const Verdict& verdict, const rules::Flow& flow) {
    const Job& job = verdict.job;
    if (!job.book.game) return;
    std::vector<Diagnostic> found;
    // What one hero never reaches, another may. So may a reader who begins elsewhere, or in another book.
    const rules::Program& program = job.book.game->program;
    if (!verdict.odds.passed.empty() && !verdict.given_hero && program.other_starts.empty() &&
        program.entries.empty() && program.carried.empty())
        found = never_reached(job.book, flow, verdict.odds.passed);
    for (const rules::StuckWay& stuck : verdict.odds.stuck) found.push_back(stuck_warning(verdict, stuck));
    const std::set alike{Problem::dead_end,     Problem::never_held, Problem::never_open,
                         Problem::out_of_reach, Problem::stuck,      Problem::unwinnable};
    std::set<Place> named;
    for (const Diagnostic& known : job.diagnostics.sorted())
        if (alike.contains(known.problem)) named.insert(known.place);
    for (Diagnostic& each : found)
        if (!named.contains(each.place)) job.diagnostics.add(std::move(each));
}

} // namespace tabook
