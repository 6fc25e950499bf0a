#include "formats/odds/changes.hpp"

#include "filter/base/text.hpp"
#include "formats/odds/figures.hpp"

#include <cmath>

namespace tabook {
namespace {

std::string movement(rules::Bounds before, rules::Bounds now) {
    const auto points = [](double share) { return decimal(100 * share, 1); };
    const auto by = [&](double least, double most) {
        return cat(points(least) == points(most) ? points(least) : cat(points(least), " to ", points(most)),
                   " points.");
    };
    const double least = now.low - before.high;
    const double most = now.high - before.low;
    constexpr double visible = 0.0005;
    if (least > visible) return "The book has become easier, by " + by(least, most);
    if (most < -visible) return "The book has become harder, by " + by(-most, -least);
    if (most - least < visible) return "The chance with the best play is as it was.";
    return cat("The chance with the best play has moved by at most ", points(std::max(most, -least)),
               " points, if at all.");
}

/// Whether two rates differ by more than the luck of the trials would make them, and by enough to matter.
bool differ(int part, int whole, int old_part, int old_whole) {
    if (whole == 0 || old_whole == 0) return false;
    const double both = share_of(part + old_part, whole + old_whole);
    const double error = std::sqrt(both * (1 - both) * (1.0 / whole + 1.0 / old_whole));
    return std::abs(share_of(part, whole) - share_of(old_part, old_whole)) > std::max(0.01, 3 * error);
}

/// The same section in the old edition, or none.
int old_section(const Verdict& verdict, int index) {
    const std::vector<Section>& sections = verdict.old->job.book.sections;
    const auto found = std::ranges::find(sections, verdict.section(index).first_name(), &Section::first_name);
    return found == sections.end() ? rules::none : static_cast<int>(found - sections.begin());
}

void add_places(const Verdict& verdict, Topic& topic) {
    const Verdict& old = *verdict.old;
    const auto add = [&](const std::string& what, int part, int whole, int old_part, int old_whole) {
        if (differ(part, whole, old_part, old_whole))
            topic.rows.push_back({what, rate(old_part, old_whole), rate(part, whole)});
    };
    add("wins, choosing at random", verdict.odds.random.won, verdict.odds.random.plays, old.odds.random.won,
        old.odds.random.plays);
    const auto old_fights = old.fights();
    for (const auto& fight : verdict.fights()) {
        const int section = old_section(verdict, fight.first);
        const auto same = std::ranges::find_if(old_fights, [&](const auto& each) {
            return each.first == section && old.foes(each) == verdict.foes(fight);
        });
        if (same == old_fights.end()) continue;
        const auto compare = [&](const char* who, rules::Trials rules::Odds::*trials) {
            const auto [now, before] =
                std::pair((verdict.odds.*trials).in_fight(fight), (old.odds.*trials).in_fight(*same));
            add(cat("wins the fight in ", verdict.label(fight.first), who), now.won_if_fought, now.fought,
                before.won_if_fought, before.fought);
        };
        if (verdict.odds.best_of_all == old.odds.best_of_all) compare(", with the best play", &rules::Odds::best);
        compare(", choosing at random", &rules::Odds::random);
    }
    // The best plays are alike only if they are of the same heroes.
    if (verdict.odds.best_of_all != old.odds.best_of_all) return;
    for (int index = 0; index < rules::count(verdict.job.book.sections); ++index) {
        const int section = old_section(verdict, index);
        add(cat("dies in ", verdict.label(index), ", with the best play"),
            rules::item(verdict.odds.best.sections, index).fell, verdict.odds.best.plays,
            section == rules::none ? 0 : rules::item(old.odds.best.sections, section).fell, old.odds.best.plays);
    }
}

} // namespace

Topic changes(const Verdict& verdict) {
    if (verdict.old == nullptr) return {};
    const rules::Odds& now = verdict.odds;
    const rules::Odds& before = verdict.old->odds;
    Topic topic{"What has changed", {movement(before.chance, now.chance)}, {"", "before", "now"}};
    topic.rows.push_back({"wins with the best play", words_for(before.chance), words_for(now.chance)});
    if (now.heroes.size() > 1)
        for (const auto& [name, hero] :
             {std::pair("weakest", &rules::Odds::weakest), std::pair("middling", &rules::Odds::middling),
              std::pair("strongest", &rules::Odds::strongest)})
            topic.rows.push_back(
                {cat("the ", name, " hero wins"), words_for((before.*hero).chance), words_for((now.*hero).chance)});
    add_places(verdict, topic);
    return topic;
}

} // namespace tabook
