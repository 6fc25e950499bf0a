#include "formats/odds/topics.hpp"

#include "filter/base/text.hpp"
#include "filter/checks/rules.hpp"
#include "filter/model/graph.hpp"
#include "filter/prose/check.hpp"
#include "formats/odds/changes.hpp"
#include "formats/odds/figures.hpp"
#include "formats/odds/walkthrough.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

using rules::item;
using rules::Odds;
using rules::Trials;

constexpr std::size_t most_rows = 12;

std::string middling(const Odds& odds) { return odds.heroes.size() > 1 ? "The middling hero" : "The hero"; }

std::string tries_for(double chance) {
    const auto tries = chance > 1e-6 ? std::llround(1 / chance) : 0;
    return tries < 2 ? ""
                     : cat(" That is one win in about ", count_of(static_cast<std::size_t>(tries), "attempt"), '.');
}

void add_bounds(const Odds& odds, const std::string& who, Topic& topic) {
    const std::string most = percent(rounded_up(odds.chance.high));
    if (odds.chance.low >= 1e-6)
        topic.sentences.push_back(cat("The book can be won. With the best play, ", who, " wins at least ",
                                      percent(rounded_down(odds.chance.low)), " of the time, and at most ", most, '.'));
    else
        topic.sentences.push_back(cat(odds.chance.low > 0
                                          ? "The book can be won, but only a very unlikely way was found."
                                          : "No way to win was found, but there may be one.",
                                      " The chance is at most ", most, '.'));
    if (odds.chance.high - odds.chance.low < 0.01) return;
    topic.sentences.emplace_back(
        odds.unbounded
            ? "A score seems able to grow without end. A `max` on it, or more --work, may narrow the gap."
            : "There are too many ways to play for all to be weighed. More --work or --memory may narrow the gap.");
}

Topic answer(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const Book& book = verdict.job.book;
    const bool in_series = !book.predecessors.empty();
    const std::string who = verdict.given_hero ? "this hero" : in_series ? "a new hero" : "a reader";
    Topic topic{"The chance of winning"};
    auto& say = topic.sentences;
    const std::size_t prose = count_prose_rules(book, verdict.job.sources);
    if (prose > 0)
        say.push_back(cat(count_of(prose, "rule"), prose == 1 ? " is" : " are",
                          " still only prose, which this report passes over. ",
                          book.game ? "`tabook check` lists" : "Once the book has a sheet, `tabook check` lists",
                          prose == 1 ? " it." : " them."));
    if (prose > 0 && percent(odds.chance.low) == percent(1)) {
        say.emplace_back("So the chance is not known yet.");
        return topic;
    }
    if (odds.chance.high == 0)
        say.emplace_back(verdict.given_hero ? "This hero cannot win."
                         : in_series        ? "A new hero cannot win."
                                            : "The book cannot be won.");
    else if (odds.chance.low > 0 && percent(odds.chance.low) == percent(odds.chance.high))
        say.push_back(cat("The book can be won. With the best play, ", who, " wins ", percent(odds.chance.low),
                          " of the time.", tries_for(odds.chance.low)));
    else
        add_bounds(odds, who, topic);
    if (const auto won = winning_sections(book); !won.empty() && book.sections[won[0]].fate != Section::Fate::victory)
        say.push_back(cat("No section is marked {.victory}, so ",
                          won.size() == 1 ? verdict.label(static_cast<int>(won[0]))
                                          : cat("each of ", count_of(won.size(), "ending")),
                          " counts as a win."));
    if (in_series && !verdict.given_hero && book.game)
        say.emplace_back(
            "For a hero from an earlier book, give --hero the word veteran, with their scores and what they hold.");
    if (!book.crossings.empty())
        say.emplace_back("Going on into another book counts as neither a victory nor a death.");
    const bool has_riddles =
        std::ranges::any_of(book.sections, [](const Section& each) { return !each.riddles.empty(); });
    say.push_back(cat("A reader who chooses at random",
                      has_riddles ? ", also among the answers that a riddle takes," : "", " won ",
                      rate(odds.random.won, odds.random.plays), " of ",
                      count_of(static_cast<std::size_t>(odds.random.plays), "trial play"), '.'));
    return topic;
}

std::string_view picks_of(const Game& game) {
    if (game.program.points.share == 0) return "talents";
    return game.program.talent_groups.empty() ? "points" : "talents and points";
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
    if (!odds.middling.picks.empty())
        topic.sentences.emplace_back(
            cat("Each takes the best ", picks_of(*verdict.job.book.game), " that were found."));
    return topic;
}

Topic lacks(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const rules::Bounds with = odds.middling.chance;
    Topic topic{"What matters most", {}, {"without", "wins", "so it is"}};
    std::vector<std::string> idle_items;
    std::vector<std::string> idle_talents;
    std::vector<std::string> undecided;
    for (const auto& [variable, without] : odds.lacks) {
        const rules::Variable& own = verdict.job.book.game->variable(variable);
        if (without.low > with.high * (1 + rules::slight))
            topic.rows.push_back({own.key, words_for(without), "harmful"});
        else if (without.low >= with.low * (1 - rules::slight) && without.low >= with.high * 0.98)
            (own.kind == rules::Variable::Kind::item ? idle_items : idle_talents).push_back(own.key);
        else if (without.high < with.low)
            topic.rows.push_back({own.key, words_for(without), without.high == 0 ? "needed" : ""});
        else
            undecided.push_back(own.key);
    }
    const auto say = [&](const std::vector<std::string>& keys, const std::string& words) {
        if (!keys.empty()) topic.sentences.push_back(cat(words, join(keys, ", "), '.'));
    };
    say(idle_items, middling(odds) + " does about as well without any one of these things: ");
    say(idle_talents, "Each of these talents could be left out, or swapped for another, at little cost: ");
    say(undecided, "There was not time to weigh these: ");
    if (!topic.rows.empty())
        topic.sentences.push_back(
            cat(middling(odds), " wins ", words_for(with), " of the time. Without just one of these, that changes:"));
    return topic;
}

std::string best_players(const Odds& odds) {
    return odds.best_of_all || odds.heroes.size() == 1 ? "" : " The best play is that of the middling hero.";
}

Topic deaths(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    const std::vector<int> deadly = verdict.deadly_sections();
    Topic topic{"Where readers die", {}, {"section", "with the best play", "choosing at random"}};
    for (const int section : std::span(deadly).first(std::min(deadly.size(), most_rows)))
        topic.rows.push_back({verdict.label(section), rate(item(odds.best.sections, section).fell, odds.best.plays),
                              rate(item(odds.random.sections, section).fell, odds.random.plays)});
    if (!deadly.empty())
        topic.sentences.push_back(
            cat("Where death came in ", count_of(static_cast<std::size_t>(odds.best.plays), "trial"),
                " of the best play, and in ", count_of(static_cast<std::size_t>(odds.random.plays), "trial"),
                " at random. A death counts for the section that led to it.", best_players(odds),
                deadly.size() > most_rows ? cat(" These are the worst of ", deadly.size(), " sections.") : ""));
    return topic;
}

Topic fights(const Verdict& verdict) {
    const Odds& odds = verdict.odds;
    Topic topic{"Fights", {}, {"section", "foes", "won if fought", "met with the best play", "met at random"}};
    std::vector<std::string> too_hard;
    for (const auto& fight : verdict.fights()) {
        const Trials::Count tried = verdict.tries_at(fight);
        const auto met = [&](const Trials& trials) { return rate(trials.in_fight(fight).plays, trials.plays); };
        topic.rows.push_back({verdict.label(fight.first), join(verdict.foes(fight), ", "),
                              rate(tried.won_if_fought, tried.fought), met(odds.best), met(odds.random)});
        if (2 * tried.won_if_fought < tried.fought) too_hard.push_back(verdict.label(fight.first));
    }
    if (!topic.rows.empty())
        topic.sentences.push_back(
            "Each fight was also tried to its end, without fleeing or taking any offer, by readers as they come to it: "
            "those who play best, or else those who choose at random." +
            best_players(odds));
    if (!too_hard.empty())
        topic.sentences.push_back(cat("Most who stand and fight do not win in ", join(too_hard, ", "), '.'));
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

std::vector<Topic> topics_of(const Verdict& verdict) {
    std::vector<Topic> topics;
    for (const auto make : {answer, changes, stuck, heroes, lacks, deaths, fights, walkthrough}) {
        Topic topic = make(verdict);
        drop_empty_columns(topic);
        if (!topic.sentences.empty() || !topic.rows.empty()) topics.push_back(std::move(topic));
    }
    return topics;
}

} // namespace tabook
