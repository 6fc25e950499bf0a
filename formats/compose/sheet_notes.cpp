#include "formats/compose/sheet_notes.hpp"

#include "filter/base/text.hpp"
#include "filter/game/terms.hpp"
#include "rules/machine.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

class NoteWriter {
  public:
    NoteWriter(const Job& job, Edition edition, const RuleWords& words)
        : job_(job), game_(*job.book.game), program_(game_.program), edition_(edition), words_(words) {}

    Nodes run() && {
        for (const rules::Beginning& each : program_.beginnings) explain_entry(each);
        for (const int kind : rules::kinds_of(program_, {}))
            if (rules::item(program_.kinds, kind).limit.value().op != rules::Op::number ||
                !game_.kind(kind).say.empty())
                add_about(game_.kind(kind).name, only_text(words_.limit(kind).value_or("")));
        Nodes general;
        for (Nodes& sentence : general_rules())
            if (!sentence.empty()) push_spaced(general, std::move(sentence));
        if (!general.empty()) lines_.push_back({Paragraph{}, std::move(general)});
        return std::move(lines_);
    }

  private:
    /// Names of which the same is said share a line.
    void add_about(std::string name, Nodes facts) {
        if (facts.empty()) return;
        if (plain_text(facts) == last_facts_) {
            name = cat(plain_text(lines_.back().children[0].children), ", ", name);
            lines_.pop_back();
        }
        last_facts_ = plain_text(facts);
        Nodes line{styled_text(Style::strong, name), text_node(": ")};
        push_all(line, std::move(facts));
        lines_.push_back({Paragraph{}, std::move(line)});
    }

    void explain_entry(const rules::Beginning& start) {
        const SheetEntry& entry = game_.entry(start.variable);
        if (!entry.listed) return;
        // On a sealed site, what a reader begins without may be a secret.
        const bool withheld = edition_ == Edition::site && job_.book.settings.seal && start.amount == rules::number(0);
        Nodes facts = words_.facts(start.variable, !withheld);
        if (entry.kinds.size() > 1 || entry.size != 1 || entry.bonus != 0)
            facts.insert(facts.begin(), text_node(words_.particulars(start.variable) + (facts.empty() ? "." : ". ")));
        add_about(entry.general_name(), std::move(facts));
    }

    [[nodiscard]] bool has_market() const {
        return std::ranges::any_of(job_.book.sections, [](const Section& section) {
            return std::ranges::count(section.rules, SectionRule::Form::price, &SectionRule::form) > 0;
        });
    }

    [[nodiscard]] bool gifts_move_starts() const {
        for (const int talent : program_.variables_of(Kind::talent))
            for (const int score : program_.variables_of(Kind::score))
                if (moves_start(game_, game_.entry(talent).gift, score)) return true;
        return false;
    }

    [[nodiscard]] std::vector<Nodes> general_rules() const {
        std::vector<Nodes> sentences;
        const auto add_if = [&](bool holds, const char* key) {
            if (holds) sentences.push_back(job_.wording.nodes(key));
        };
        add_if(gifts_move_starts(), "sheet-gifts");
        add_if(!rules::kinds_of(program_, {}).empty(), "sheet-full");
        add_if(has_market(), "sheet-market");
        add_if(!game_.notables.empty(), "sheet-note");
        sentences.push_back(explain_dice());
        add_if(!program_.variables_of(Kind::seen).empty(), "sheet-box");
        return sentences;
    }

    /// For each kind of die that the book rolls, how many of them at once.
    [[nodiscard]] std::map<int, std::set<int>> dice_rolled() const {
        std::map<int, std::set<int>> dice;
        const auto note = [&](const rules::Amount& part) {
            if (part.op == rules::Op::dice || part.op == rules::Op::exploding_dice)
                dice[part.value].insert(part.parts[0].op == rules::Op::number ? std::max(part.parts[0].value, 1) : 2);
        };
        const auto note_all = [&](const rules::Code& code) {
            for (const rules::Step& step : code)
                if (const auto* set = step.as<rules::Set>()) rules::each_part(set->amount, note);
        };
        for (const rules::Beginning& each : program_.beginnings) rules::each_part(each.amount, note);
        for (const rules::Scene& scene : program_.scenes) note_all(scene.code);
        for (const rules::Use& use : program_.uses) note_all(use.code);
        return dice;
    }

    /// One example of each kind of die, with several of them if the book has that.
    [[nodiscard]] Nodes explain_dice() const {
        const auto dice = dice_rolled();
        if (!dice.empty() && find_value(job_.book.settings.phrases, "sheet-dice") != nullptr)
            return job_.wording.nodes("sheet-dice"); // the author's own explanation
        Nodes line;
        for (const auto& [sides, counts] : dice) {
            const auto several = counts.upper_bound(1);
            const int count = several == counts.end() ? 1 : *several;
            const char* key = count == 1 ? "sheet-die" : count == 2 && sides == 6 ? "sheet-dice" : "sheet-other-dice";
            const std::string example = words_.formula({rules::Op::dice, sides, {rules::number(count)}});
            push_spaced(line, only_text(job_.wording.fill(
                                  key, {{"dice", example}, {"count", cat(count)}, {"sides", cat(sides)}})));
        }
        return line;
    }

    const Job& job_;
    const Game& game_;
    const rules::Program& program_;
    Edition edition_;
    const RuleWords& words_;
    Nodes lines_;
    std::string last_facts_;
};

/// Of the place where the sheet has it.
std::string box_name(const Job& job, int variable) {
    const Game& game = *job.book.game;
    const SheetEntry& entry = game.entry(variable);
    const Kind kind = game.variable(variable).kind;
    if (!entry.kinds.empty()) return game.kind(entry.kinds[0]).name;
    for (std::size_t i = 0; i < game.group_names.size(); ++i)
        if (!game.group_names[i].empty() && std::ranges::count(game.program.talent_groups[i].talents, variable) > 0)
            return game.group_names[i];
    return kind == Kind::score ? entry.general_name()
                               : job.wording.text(cat("game-", rules::traits_of(kind).word, 's'));
}

/// As few names as cover it. What must be found is named by its box, unless `carry` names it.
std::vector<std::string> carried_names(const Job& job) {
    const Game& game = *job.book.game;
    const std::vector<std::string>& words = job.book.settings.carry;
    std::vector<std::string> names;
    for (int variable = 0; variable < rules::count(game.entries); ++variable) {
        const rules::Variable& own = game.variable(variable);
        const SheetEntry& entry = game.entry(variable);
        if (own.kind == Kind::veteran || std::ranges::count(game.program.carried, variable) == 0) continue;
        const auto is_named = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
        const auto kind = std::ranges::find_if(
            entry.kinds, [&](int each) { return is_named(rules::item(game.program.kinds, each).key); });
        const bool by_group = words.empty() || is_named(cat(rules::traits_of(own.kind).word, 's'));
        const std::string name = kind != entry.kinds.end() ? game.kind(*kind).name
                                 : by_group                ? box_name(job, variable)
                                                           : entry.general_name();
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

} // namespace

Nodes carrying_notes(const Job& job) {
    const std::vector<std::string> names = carried_names(job);
    if (names.empty()) return {};
    Nodes titles;
    for (const Predecessor& each : job.book.predecessors) {
        Nodes title = only(styled_text(Style::emphasis, each.book->title));
        titles = titles.empty() ? title : job.wording.nodes("rule-or", {{"first", titles}, {"second", title}});
    }
    Nodes line = job.wording.nodes("sheet-carry", {{"title", titles}, {"names", only_text(join(names, ", "))}});
    const rules::Program& program = job.book.game->program;
    if (std::ranges::any_of(program.carried, [&](int each) { return program.variable(each).kind == Kind::talent; }))
        push(line, text_node(" " + job.wording.text("sheet-carry-talents")));
    return only({Paragraph{}, std::move(line)});
}

Nodes sheet_notes(const Job& job, Edition edition, const RuleWords& words) {
    return NoteWriter(job, edition, words).run();
}

} // namespace tabook
