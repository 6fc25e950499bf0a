#include "formats/odds/topics.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/rules.hpp"
#include "filter/model/graph.hpp"
#include "formats/odds/walkthrough.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using rules::item;
using rules::Odds;
using rules::Trials;

constexpr double rounding = 1e-8;
constexpr std::size_t most_rows = 12;

double rounded_down(double chance) { return chance < 0.001 ? chance : std::floor(chance * 1000) / 1000; }

std::string middling(const Odds& odds) { return odds.heroes.size() > 1 ? "The middling hero" : "The hero"; }

std::string words_for(rules::Bounds chance) {
    if (chance.meet() || percent(chance.low) == percent(chance.high)) return percent(chance.low);
    return chance.low > 0 ? "at least " + percent(rounded_down(chance.low)) : "not known";
}

/// Of trial plays, which prove neither that something cannot happen nor that it must.
std::string rate(int part, int whole) { return whole == 0 ? "–" : decimal(100 * share_of(part, whole), 1) + '%'; }

Topic answer(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const bool in_series = !verdict.job.book.predecessors.empty();
    const std::string who = verdict.given_hero ? "this hero" : in_series ? "a new hero" : "a reader";
    Topic topic{"The chance of winning"};
    auto& say = topic.sentences;
    if (odds.chance.high < 2 * rounding && odds.chance.low == 0) {
        say.emplace_back(verdict.given_hero ? "This hero cannot win."
                         : in_series        ? "A new hero cannot win."
                                            : "The book cannot be won.");
    } else if (odds.exact) {
        say.push_back(
            cat("The book can be won. With the best play, ", who, " wins ", percent(odds.chance.low), " of the time."));
    } else {
        const std::string most = percent(std::min(1.0, std::ceil(odds.chance.high * 1000) / 1000));
        say.push_back(odds.chance.low > 0
                          ? cat("The book can be won. With the best play, ", who, " wins at least ",
                                percent(rounded_down(odds.chance.low)), " of the time, and at most ", most, '.')
                          : cat("No way to win was found, but there may be one. The chance is at most ", most, '.'));
        say.emplace_back(odds.unbounded
                             ? "A score can grow without end, so not every sheet was followed. A `max` on it may give "
                               "an exact answer."
                             : "There was not room to follow every reader. More --work or --memory narrows the gap.");
    }
    if (const auto won = winning_sections(verdict.job.book);
        !won.empty() && verdict.job.book.sections[won[0]].fate != Section::Fate::victory)
        say.push_back(cat("No section is marked {.victory}, so ",
                          won.size() == 1 ? verdict.label(static_cast<int>(won[0]))
                                          : cat("each of ", count_of(won.size(), "ending")),
                          " counts as a win."));
    if (in_series && !verdict.given_hero && verdict.job.book.game)
        say.emplace_back(
            "For a hero from an earlier book, give --hero the word veteran, with their scores and what they hold.");
    if (!verdict.job.book.crossings.empty())
        say.emplace_back("Going on into another book counts as neither a victory nor a death.");
    say.push_back(cat("A reader who chooses at random, also among the answers that a riddle takes, won ",
                      rate(odds.random.won, odds.random.plays), " of ",
                      count_of(static_cast<std::size_t>(odds.random.plays), "trial play"), '.'));
    return topic;
}

Topic heroes(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    Topic topic{"Heroes", {}, {"hero", "wins", "as --hero takes it"}};
    const auto add = [&](const char* name, const rules::RatedHero& hero) {
        topic.rows.push_back({name, words_for(hero.chance), verdict.hero_flag(hero.values)});
    };
    if (verdict.hero_flag(odds.middling.values).empty()) return topic;
    const bool differ = odds.weakest.values != odds.strongest.values;
    if (differ) add("weakest", odds.weakest);
    add(differ ? "middling" : "the only one", odds.middling);
    if (differ) add("strongest", odds.strongest);
    if (!verdict.variables(rules::Variable::Kind::talent).empty())
        topic.sentences.emplace_back("Each takes the best talents that were found.");
    return topic;
}

Topic lacks(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const rules::Bounds with = odds.middling.chance;
    Topic topic{"What matters most",
                {cat(middling(odds), " wins ", words_for(with), ". Without one talent, or never finding one item:")},
                {"without", "wins", "so it is"}};
    std::vector<std::string> idle;
    for (const rules::Lack& lack : odds.lacks) {
        const std::string& key = verdict.job.book.game->variable(lack.variable).key;
        if (lack.chance.low > with.low - rounding)
            idle.push_back(key);
        else
            topic.rows.push_back({key, words_for(lack.chance), lack.chance.high < rounding ? "needed" : ""});
    }
    if (topic.rows.empty()) topic.sentences.clear();
    if (!idle.empty())
        topic.sentences.insert(topic.sentences.begin(),
                               cat(middling(odds), " does as well without any one of: ", join(idle, ", "), '.'));
    if (!odds.all_lacks)
        topic.sentences.insert(topic.sentences.begin(), "There was not time to weigh every talent and item.");
    return topic;
}

std::string best_players(const Odds& odds) {
    return odds.best_of_all || odds.heroes.size() == 1 ? "" : " The best play is that of the middling hero.";
}

Topic deaths(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const std::vector<int> deadly = verdict.deadly_sections();
    Topic topic{"Where readers die", {}, {"section", "best play", "at random"}};
    for (const int section : std::span(deadly).first(std::min(deadly.size(), most_rows)))
        topic.rows.push_back({verdict.label(section), rate(item(odds.best.sections, section).fell, odds.best.plays),
                              rate(item(odds.random.sections, section).fell, odds.random.plays)});
    if (!deadly.empty())
        topic.sentences.push_back(
            cat("The share of all trial plays that go from a section to a death.", best_players(odds),
                deadly.size() > most_rows ? cat(" These are the worst of ", deadly.size(), " sections.") : ""));
    return topic;
}

Topic fights(const Verdict& verdict) {
    Topic topic{"Fights", {}, {"section", "foes", "best play: come", "win", "die", "at random: come", "win", "die"}};
    for (const auto& fight : verdict.fights()) {
        Topic::Row& row =
            topic.rows.emplace_back(Topic::Row{verdict.label(fight.first), join(verdict.foes(fight), ", ")});
        for (const Trials* trials : {&verdict.odds.best, &verdict.odds.random}) {
            const Trials::Count count = trials->in_fight(fight);
            row.insert(row.end(), {rate(std::min(count.came, trials->plays), trials->plays),
                                   rate(count.won, count.came), rate(count.fell, count.came)});
        }
    }
    if (!topic.rows.empty())
        topic.sentences.push_back(
            "How many trial plays come to each, and how many of those win it or die in it. The rest run away." +
            best_players(verdict.odds));
    return topic;
}

Topic stuck(const Verdict& verdict) {
    Topic topic{"Where readers are stuck"};
    for (const rules::StuckWay& stuck : verdict.odds.stuck) {
        std::vector<std::string> way;
        std::vector<std::string> holding;
        for (const int section : stuck.way) way.push_back(verdict.label(section));
        for (const auto& [variable, value] : stuck.holding)
            if (variable < rules::count(verdict.job.book.game->entries))
                holding.push_back(holding_words(*verdict.job.book.game, variable, value));
        const std::string hero = stuck.hero.empty() ? "" : verdict.hero_flag(stuck.hero);
        topic.sentences.push_back(
            cat("In ", verdict.label(stuck.section), holding.empty() ? "" : ", with ", join(holding, ", "), ". ",
                way.empty() ? "No short way there was found"
                            : cat("A way there", hero.empty() ? "" : ", for ", hero, ": ", join(way, " > ")),
                '.'));
    }
    return topic;
}

Topic walkthrough(const Verdict& verdict) {
    Topic topic{"The best way", {}, {"section", "what to do", "the sheet"}};
    for (const Stage& stage : walkthrough_of(verdict))
        topic.rows.push_back({verdict.label(stage.section), join(stage.deeds, "; "), join(stage.changes, ", ")});
    if (!verdict.odds.walkthrough) {
        if (verdict.odds.chance.low > 0)
            topic.sentences.emplace_back("Wins are so rare that no trial play showed one.");
    } else if (verdict.job.book.game) {
        const std::string hero = verdict.hero_flag(verdict.odds.walkthrough->hero);
        topic.sentences.push_back(
            cat("The way by which ", hero.empty() ? "a reader" : "the hero " + hero,
                " most often wins. The sheet is that of one play; other dice may call for other choices."));
    }
    return topic;
}

void drop_empty_columns(Topic& topic) {
    for (auto column = std::ssize(topic.columns); column-- > 0;) {
        if (!std::ranges::all_of(topic.rows, [&](const Topic::Row& row) { return row.begin()[column].empty(); }))
            continue;
        topic.columns.erase(topic.columns.begin() + column);
        for (Topic::Row& row : topic.rows) row.erase(row.begin() + column);
    }
}

} // namespace

std::string percent(double chance) {
    if (chance <= 0) return "0%";
    if (chance > 1 - rounding) return "100%";
    if (chance < 1e-6) return "under 0.0001%";
    if (chance > 0.9995) return "over 99.9%";
    return decimal(100 * chance, chance < 0.001 ? 4 : 1) + '%';
}

std::vector<Topic> topics_of(const Verdict& verdict) {
    std::vector<Topic> topics;
    for (const auto make : {answer, stuck, heroes, lacks, deaths, fights, walkthrough}) {
        Topic topic = make(verdict);
        drop_empty_columns(topic);
        if (!topic.sentences.empty() || !topic.rows.empty()) topics.push_back(std::move(topic));
    }
    return topics;
}

} // namespace tabook
