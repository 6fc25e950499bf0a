#include "formats/compose/adventure_sheet.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/rule_words.hpp"
#include "formats/compose/tables.hpp"
#include "formats/compose/worder.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

constexpr double score_height = 22;
constexpr double foe_height = 17;
constexpr std::size_t foes = 4;

class SheetWriter {
  public:
    SheetWriter(const Job& job, Edition edition)
        : job_(job), game_(*job.book.game), program_(game_.program), edition_(edition),
          words_(game_, job.wording, [this](std::size_t section) { return number(section); }) {}

    Nodes run() && {
        add_scores();
        add_talents();
        add_belongings();
        add_foes();
        add_explanations();
        return only(div_of("adventure-sheet", std::move(blocks_)));
    }

  private:
    /// On the site, a link from the title page would be a way to play.
    [[nodiscard]] Nodes number(std::size_t section) const {
        return edition_ == Edition::site ? numeral(job_, section) : numeral_link(job_, section);
    }
    [[nodiscard]] Nodes heading(std::string_view key) const { return job_.wording.nodes(key); }

    void add_form(Nodes rows, double row_height) {
        const std::vector columns(rows[0].children.size(), Align::none);
        blocks_.push_back({Table{columns, true, row_height}, std::move(rows), job_.book.settings.place_of("sheet")});
    }

    void add_scores() {
        Nodes rows = only(table_row({{}, heading("sheet-start"), heading("sheet-now")}, true));
        for (const rules::Beginning& score : program_.beginnings) {
            if (game_.variable(score.variable).kind != Kind::score) continue;
            const std::string start = words_.formula(score.amount);
            const bool fixed = score.amount.op == rules::Op::number;
            rows.push_back(table_row({only(styled_text(Style::strong, game_.entry(score.variable).general_name())),
                                      only(fixed ? text_node(start) : styled_text(Style::small, start + " = _____")),
                                      {}}));
        }
        if (rows.size() > 1) add_form(std::move(rows), score_height);
    }

    void add_talents() {
        Nodes line = only(
            styled_text(Style::strong, job_.wording.fill("game-choose", {{"count", cat(program_.talents_chosen)}})));
        for (const int talent : program_.variables_of(Kind::talent))
            push(line,
                 text_node(cat("  ☐", no_break_space, replace_all(game_.entry(talent).name, " ", no_break_space))));
        if (line.size() > 1 && program_.talents_chosen > 0)
            blocks_.push_back(div_of("entries", only({Paragraph{}, std::move(line)})));
    }

    /// About what the rest leaves of a page.
    [[nodiscard]] double belongings_height() const {
        const PageSettings& page = job_.book.settings.page;
        const auto count = [&](Kind kind) { return static_cast<double>(program_.variables_of(kind).size()); };
        const double lines = 14 + 1.1 * count(Kind::score) + std::ceil(count(Kind::talent) / 4);
        const double rest = lines * 1.3 * page.font_size + count(Kind::score) * score_height +
                            (game_.round.empty() ? 0 : foes * foe_height - 40);
        return std::clamp(0.8 * page.height - rest, 48.0, 220.0);
    }

    void add_belongings() {
        std::vector<Nodes> heads;
        std::vector<Nodes> cells;
        for (const rules::KindTraits& traits : rules::variable_kinds)
            if (!traits.heading.empty() && !program_.variables_of(traits.kind).empty())
                heads.push_back(heading(traits.heading));
        heads.push_back(heading("game-notes"));
        cells.resize(heads.size());
        for (const rules::Beginning& item : program_.beginnings) {
            if (game_.variable(item.variable).kind != Kind::item) continue;
            if (!cells[0].empty()) cells[0].push_back({LineBreak{}});
            cells[0].push_back(text_node(game_.entry(item.variable).name));
        }
        add_form({table_row(std::move(heads), true), table_row(std::move(cells))}, belongings_height());
    }

    void add_foes() {
        std::vector<Nodes> heads{heading("sheet-foe")};
        for (const int score : program_.variables_of(Kind::foe))
            heads.push_back(only_text(game_.entry(score).general_name()));
        Nodes rows(foes, table_row(std::vector<Nodes>(heads.size())));
        rows.insert(rows.begin(), table_row(std::move(heads), true));
        if (!game_.round.empty()) add_form(std::move(rows), foe_height);
    }

    [[nodiscard]] std::vector<Nodes> facts_of(int index, const rules::Amount& start) const {
        const rules::Variable& variable = game_.variable(index);
        const auto bound = [&](const char* key, int value) {
            return job_.wording.nodes(key, {{"amount", only_text(words_.formula(rules::number(value)))}});
        };
        std::vector<Nodes> facts;
        if (variable.kind == Kind::score && variable.min != 0) facts.push_back(bound("sheet-min", variable.min));
        if (variable.capped) facts.push_back(heading("sheet-capped"));
        if (variable.kind == Kind::score && variable.max != rules::largest_value)
            facts.push_back(bound("sheet-max", variable.max));
        if (variable.zero != rules::none)
            facts.push_back(
                job_.wording.nodes("sheet-zero", {{"number", number(static_cast<std::size_t>(variable.zero))}}));
        // On a sealed site, what a reader begins without may be a secret.
        const bool withheld = edition_ == Edition::site && job_.book.settings.seal && start == rules::number(0);
        if (const SheetEntry& entry = game_.entry(index); !entry.use.empty() && !withheld)
            facts.push_back(job_.wording.nodes("sheet-use", {{"steps", words_.use(entry).value_or(Nodes{})}}));
        return facts;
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
            return heading("sheet-dice"); // the author's own explanation
        Nodes line;
        for (const auto& [sides, counts] : dice) {
            const auto several = counts.upper_bound(1);
            const int count = several == counts.end() ? 1 : *several;
            const char* key = count == 1 ? "sheet-die" : count == 2 && sides == 6 ? "sheet-dice" : "sheet-other-dice";
            const std::string example = words_.formula({rules::Op::dice, sides, {rules::number(count)}});
            if (!line.empty()) push(line, text_node(" "));
            push(line,
                 text_node(job_.wording.fill(key, {{"dice", example}, {"count", cat(count)}, {"sides", cat(sides)}})));
        }
        return line;
    }

    void add_explanations() {
        Nodes lines;
        for (const rules::Beginning& each : program_.beginnings) {
            Nodes line = only(styled_text(Style::strong, game_.entry(each.variable).general_name()));
            for (Nodes& fact : facts_of(each.variable, each.amount)) {
                push(line, text_node(line.size() == 1 ? ": " : " "));
                push_all(line, std::move(fact));
            }
            if (line.size() > 1) lines.push_back({Paragraph{}, std::move(line)});
        }
        if (Nodes dice = explain_dice(); !dice.empty()) lines.push_back({Paragraph{}, std::move(dice)});
        if (!program_.variables_of(Kind::seen).empty()) lines.push_back({Paragraph{}, heading("sheet-box")});
        if (!lines.empty()) blocks_.push_back(div_of("sheet-notes", std::move(lines)));
    }

    const Job& job_;
    const Game& game_;
    const rules::Program& program_;
    Edition edition_;
    RuleWords words_;
    Nodes blocks_;
};

} // namespace

Nodes adventure_sheet(const Job& job, Edition edition) {
    Nodes blocks = SheetWriter(job, edition).run();
    return edition == Edition::site ? only({Element{"noscript", {}, true}, std::move(blocks)}) : blocks;
}

bool has_sheet_place(const Book& book, Edition edition) {
    // An author who places the sheet in only some editions wants none in the others. But the site's is for readers
    // without JavaScript, and no others see it.
    const Editions wanted = edition == Edition::site ? Editions(edition) : Editions();
    const std::function<bool(const Node&)> holds = [&](const Node& node) {
        return is_block(node) && node.editions.has(wanted) &&
               (marks_sheet_place(node) || std::ranges::any_of(node.children, holds));
    };
    bool found = false;
    each_passage(book,
                 [&](const Passage& passage, Target) { found = found || std::ranges::any_of(passage.body, holds); });
    return found;
}

bool marks_sheet_place(const Node& node) {
    const auto* div = node.as<Div>();
    return div != nullptr && div->attributes.has_class("sheet") &&
           std::ranges::all_of(node.children, &Node::is<Anchor>);
}

} // namespace tabook
