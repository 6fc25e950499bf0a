#include "formats/odds/walkthrough.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/rule_words.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;
using rules::item;

/// The author's words for a rule, or else tabook's, or else the rule itself.
std::string words_of(const Verdict& verdict, const Section& section, int index) {
    const SectionRule& rule = item(section.rules, index);
    std::string words;
    walk(section.body, [&](const Node& node) {
        if (const auto* own = node.as<Rule>(); own != nullptr && static_cast<int>(own->index) == index)
            words = plain_text(node.children);
    });
    if (const std::size_t stop = words.find(". "); stop != npos) words.resize(stop + 1);
    const RuleWords wording(*verdict.job.book.game, verdict.job.wording,
                            [&](std::size_t target) { return only_text(cat(verdict.job.numbers[target])); });
    if (const auto sentence = wording.sentence(rule); words.empty() && sentence) words = plain_text(*sentence);
    return words.empty() ? cat('{', rule.source, '}') : cat("“", replace_all(words, "\n", " "), "”");
}

std::string answer_for(const Section& section, int target) {
    for (const Answer& answer : riddle_in(section, Edition::site)->answers)
        if (!answer.reply && static_cast<int>(answer.target) == target)
            return cat("answer “", answer.spellings[0].text, "”");
    return "follow the riddle's hint or reply";
}

/// Nothing for a plain choice, which the next section tells.
std::string deed_words(const Verdict& verdict, const Section& section, const rules::Leg::Deed& deed, int next) {
    using Act = rules::Action::Kind;
    const Book& book = verdict.job.book;
    if (deed.action.kind == Act::use)
        return "use " + book.game->entry(item(book.game->program.uses, deed.action.index).variable).general_name();
    if (deed.action.kind == Act::drop) return "leave " + book.game->entry(deed.action.index).name;
    if (deed.action.kind == Act::yes) {
        const std::string& label = item(book.game->program.labels, std::get<rules::Ask>(deed.step->kind).label);
        return label.empty() ? "say yes" : cat("say yes to “", label, "”");
    }
    if (deed.action.kind != Act::option) return {};
    const auto& stand = std::get<rules::Stand>(deed.step->kind);
    const rules::Option& option = item(stand.options, deed.action.index);
    switch (option.kind) {
    case rules::Option::Kind::offer:
        if (const SectionRule& rule = item(section.rules, option.rule); rule.ware != rules::none)
            return (rule.clauses.back().variable == rule.ware ? "buy " : "sell ") + book.game->entry(rule.ware).name;
        return "take " + words_of(verdict, section, option.rule);
    case rules::Option::Kind::target: return "attack " + item(item(section.rules, option.rule).foes, option.foe).name;
    case rules::Option::Kind::answer: return answer_for(section, next);
    case rules::Option::Kind::secret: return cat("turn to ", verdict.number(next), ", which no text offers");
    case rules::Option::Kind::choice: break;
    }
    // Only in a fight can nothing be used where a choice stands.
    return stand.usable ? "" : deed.round > 1 ? cat("flee after round ", deed.round - 1) : "flee at once";
}

/// With a count for those that follow one another.
std::vector<std::string> without_repeats(const std::vector<std::string>& deeds) {
    std::vector<std::string> shortened;
    for (auto first = deeds.begin(); first != deeds.end();) {
        const auto end = std::find_if(first, deeds.end(), [&](const std::string& deed) { return deed != *first; });
        shortened.push_back(end - first == 1 ? *first : cat(*first, " (", end - first, " times)"));
        first = end;
    }
    return shortened;
}

std::vector<std::string> changes_between(const Verdict& verdict, const rules::Values& before,
                                         const rules::Values& after) {
    std::vector<std::string> changes;
    for (const rules::KindTraits& traits : rules::variable_kinds)
        for (const int variable : verdict.variables(traits.kind)) {
            const int now = item(after, variable);
            if (now == item(before, variable)) continue;
            const rules::Variable& own = verdict.job.book.game->variable(variable);
            if (own.kind == Kind::score) changes.push_back(cat(own.key, ' ', now));
            if (own.is_found()) changes.push_back(cat(now == 0 ? '-' : '+', own.key));
        }
    return changes;
}

} // namespace

std::vector<Stage> walkthrough_of(const Verdict& verdict) {
    if (!verdict.odds.walkthrough) return {};
    const rules::Play& play = *verdict.odds.walkthrough;
    std::vector<Stage> stages;
    for (std::size_t i = 0; i < play.legs.size(); ++i) {
        const rules::Leg& leg = play.legs[i];
        const int next = play.legs[std::min(i + 1, play.legs.size() - 1)].section;
        std::vector<std::string> deeds;
        for (const rules::Leg::Deed& deed : leg.deeds)
            if (std::string words = deed_words(verdict, verdict.section(leg.section), deed, next); !words.empty())
                deeds.push_back(std::move(words));
        stages.push_back({leg.section, without_repeats(deeds),
                          changes_between(verdict, i == 0 ? play.hero : play.legs[i - 1].leaving, leg.leaving)});
    }
    return stages;
}

} // namespace tabook
