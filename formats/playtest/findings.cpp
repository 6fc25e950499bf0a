#include "formats/playtest/findings.hpp"

#include "filter/checks/story.hpp"

#include <tuple>

namespace tabook::playtest {
namespace {

class Tally {
  public:
    void add(const std::string& tester, const Finding& what) {
        const auto key = std::tuple(what.where, what.from.value_or(Where{}), what.guess);
        Finding& finding = findings_.try_emplace(key, what).first->second;
        ++finding.times;
        finding.testers.insert(tester);
    }

    [[nodiscard]] std::vector<Finding> ranked() const {
        std::multimap<std::size_t, const Finding*, std::greater<>> by_times;
        for (const auto& [key, finding] : findings_) by_times.emplace(finding.times, &finding);
        std::vector<Finding> list;
        list.reserve(by_times.size());
        for (const auto& [times, finding] : by_times) list.push_back(*finding);
        return list;
    }

  private:
    std::map<std::tuple<Where, Where, std::string>, Finding> findings_;
};

struct Played {
    std::string tester;
    Playthrough play;
};

/// A tester may send a save, play on, and send another.
std::map<std::string, Played> distinct_playthroughs(const std::vector<Save>& saves) {
    std::map<std::string, Played> all;
    for (const Save& save : saves)
        for (const auto& [id, play] : save.playthroughs) {
            // Who has pressed "Begin again" after a game, and gone no further, has not given up.
            if (play.steps.size() < 2 && play.guesses.empty() && save.playthroughs.size() > 1) continue;
            const std::string tester = save.tester.empty() ? save.file.filename().string() : save.tester;
            Playthrough& whole = all.try_emplace(id, Played{tester, play}).first->second.play;
            whole.steps.insert(play.steps.begin(), play.steps.end());
            whole.guesses.insert(play.guesses.begin(), play.guesses.end());
            if (play.updated > whole.updated) std::tie(whole.at, whole.updated) = std::tie(play.at, play.updated);
        }
    return all;
}

} // namespace

Findings findings_in(const std::vector<Save>& saves, const Book& book) {
    Findings findings;
    Tally deaths;
    Tally endings;
    Tally stops;
    Tally guesses;
    for (const auto& each : distinct_playthroughs(saves)) {
        const auto& [tester, play] = each.second;
        findings.testers.insert(tester);
        ++findings.playthroughs;
        for (const auto& [id, step] : play.steps) {
            const auto parent = play.steps.find(step.parent);
            if (step.where.known() && book.sections[step.where.section].fate == Section::Fate::death)
                deaths.add(tester, {step.where,
                                    parent != play.steps.end() ? std::optional(parent->second.where) : std::nullopt});
            else if (step.ending)
                endings.add(tester, {step.where});
            else if (id == play.at)
                stops.add(tester, {step.where});
        }
        for (const auto& [where, guess] : play.guesses) guesses.add(tester, {.where = where, .guess = guess});
    }
    findings.deaths = deaths.ranked();
    findings.endings = endings.ranked();
    findings.stops = stops.ranked();
    findings.guesses = guesses.ranked();

    std::vector<bool> unseen = reachable_sections(book, Edition::site);
    for (const Save& save : saves)
        for (const std::size_t section : save.seen) unseen[section] = false;
    for (std::size_t i = 0; i < unseen.size(); ++i)
        if (unseen[i]) findings.unseen.push_back(i);
    return findings;
}

} // namespace tabook::playtest
