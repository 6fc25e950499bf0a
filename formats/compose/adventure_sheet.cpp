#include "formats/compose/adventure_sheet.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/sheet_notes.hpp"
#include "formats/compose/tables.hpp"
#include "formats/compose/worder.hpp"
#include "rules/analysis/range.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

constexpr double score_height = 19;
constexpr double line_height = 14;
constexpr std::size_t foes = 6; // the PDF has as many as fit
constexpr int usual_lines = 4;  // of a box that has no limit
constexpr int most_lines = 36;
constexpr int lines_in_column = 12;

bool is_own_sheet(const Node& node) { return is_div(node, "sheet") && is_div(node, "own"); }

class SheetWriter {
  public:
    SheetWriter(const Job& job, Edition edition)
        : job_(job), game_(*job.book.game), program_(game_.program), edition_(edition),
          words_(game_, job.wording, [this](std::size_t section) { return number(section); }) {}

    Nodes run() && {
        add_notes(carrying_notes(job_));
        add_scores();
        add_picks();
        add_boxes();
        add_foes();
        add_notes(sheet_notes(job_, edition_, words_));
        return only(div_of("adventure-sheet", std::move(blocks_)));
    }

  private:
    /// On the site, a link from the title page would be a way to play.
    [[nodiscard]] Nodes number(std::size_t section) const {
        return edition_ == Edition::site ? numeral(job_, section) : numeral_link(job_, section);
    }

    [[nodiscard]] Nodes heading(std::string_view key) const { return job_.wording.nodes(key); }

    [[nodiscard]] Node panel(Nodes rows, double row_height) const {
        const std::vector columns(rows.back().children.size(), Align::none);
        return {Table{columns, true, row_height, true}, std::move(rows), job_.book.settings.place_of("sheet")};
    }

    void add_notes(Nodes paragraphs) {
        if (!paragraphs.empty()) blocks_.push_back(div_of("sheet-notes", std::move(paragraphs)));
    }

    [[nodiscard]] bool takes_points(int score) const { return std::ranges::count(program_.points.among, score) > 0; }

    [[nodiscard]] rules::Amount within_bounds(const rules::Beginning& score) const {
        const rules::Variable& own = game_.variable(score.variable);
        if (score.amount.op != rules::Op::number) return score.amount;
        return rules::number(rules::Range{own.min, own.max}.nearest(score.amount.value));
    }

    void add_scores() {
        Nodes rows = only(table_row({{}, heading("sheet-start"), heading("sheet-now")}, true));
        std::size_t unlisted = 0;
        for (const rules::Beginning& score : program_.beginnings) {
            const SheetEntry& entry = game_.entry(score.variable);
            if (game_.variable(score.variable).kind != Kind::score || !entry.kinds.empty()) continue;
            unlisted += entry.listed ? 0 : 1;
            if (!entry.listed) continue;
            const std::string start =
                words_.formula(within_bounds(score)) + (takes_points(score.variable) ? " + ___" : "");
            const bool fixed = score.amount.op == rules::Op::number && !takes_points(score.variable);
            rows.push_back(table_row({only(styled_text(Style::strong, entry.general_name())),
                                      only(fixed ? text_node(start) : styled_text(Style::small, start + " = _____")),
                                      {}}));
        }
        rows.insert(rows.end(), std::min<std::size_t>(unlisted, usual_lines), table_row(std::vector<Nodes>(3)));
        if (rows.size() > 1) blocks_.push_back(panel(std::move(rows), score_height));
    }

    void add_picks() {
        Nodes lines;
        std::vector<std::string> among;
        for (const int score : program_.points.among) among.push_back(game_.entry(score).general_name());
        if (!among.empty())
            lines.push_back(
                {Paragraph{}, only_text(job_.wording.fill("sheet-points", {{"count", cat(program_.points.share)},
                                                                           {"names", join(among, ", ")}}))});
        for (std::size_t i = 0; i < program_.talent_groups.size(); ++i)
            if (program_.talent_groups[i].choose > 0) lines.push_back({Paragraph{}, talents_of(i)});
        if (!lines.empty()) blocks_.push_back(div_of("entries", std::move(lines)));
    }

    /// Each has a line of its own if any gives something.
    [[nodiscard]] Nodes talents_of(std::size_t group) const {
        const std::vector<int>& talents = program_.talent_groups[group].talents;
        const auto gift_of = [&](int talent) { return words_.gift(game_.entry(talent)).value_or(Nodes{}); };
        const bool apart = std::ranges::any_of(talents, [&](int talent) { return !gift_of(talent).empty(); });
        Nodes line = only(styled_text(Style::strong, talents_heading(job_, group)));
        for (const int talent : talents) {
            push(line, apart ? Node{LineBreak{}} : text_node("  "));
            push(line, text_node(cat("☐", no_break_space, replace_all(game_.entry(talent).name, " ", no_break_space))));
            Nodes gift = gift_of(talent);
            if (gift.empty()) continue;
            if (game_.entry(talent).say.empty())
                for (const WrittenRule& rule : game_.entry(talent).gift) push_all(gift, words_.facts_of_gains(rule));
            push(line, text_node(": "));
            line.push_back({Styled{Style::small}, std::move(gift)});
        }
        return line;
    }

    /// What a hero begins with in the box of a kind, or of none.
    [[nodiscard]] std::vector<std::string> begun_with(int kind) const {
        std::vector<std::string> lines;
        for (const auto& [variable, amount] : program_.beginnings) {
            const SheetEntry& entry = game_.entry(variable);
            const bool is_item = game_.variable(variable).kind == Kind::item;
            if (amount == rules::number(0) ||
                (entry.kinds.empty() ? kind != rules::none || !is_item : entry.kinds[0] != kind))
                continue;
            const std::string name = words_.name(variable, is_item ? rules::number(1) : amount);
            // What is written takes as many lines as it does places, where that is known.
            if (amount.op == rules::Op::number && (is_item || rules::item(program_.kinds, kind).limit) &&
                amount.value <= most_lines)
                for (int i = 0; i < amount.value; ++i) {
                    lines.push_back(entry.name);
                    lines.insert(lines.end(), static_cast<std::size_t>(std::clamp(entry.size - 1, 0, most_lines)), "–");
                }
            else
                lines.push_back(cat(words_.formula(amount), ' ', name));
        }
        return lines;
    }

    /// As many as its limit can be; 0 if that is too many to print.
    [[nodiscard]] int numbered_lines(const rules::ItemKind& kind) const {
        if (!kind.limit) return 0;
        for (const rules::Ranges& ranges : {rules::bounds_of(program_), rules::hero_ranges(program_)})
            if (const int most = rules::range_of(*kind.limit, ranges, program_).high; most <= most_lines)
                return std::max(most, 0);
        return 0;
    }

    [[nodiscard]] Node box(Nodes title, const std::vector<std::string>& filled, int numbered,
                           int lines = usual_lines) const {
        lines = std::max(numbered > 0 ? numbered : lines, rules::count(filled) + (numbered > 0 ? 0 : 1));
        const int columns = (lines + lines_in_column - 1) / lines_in_column;
        const int height = (lines + columns - 1) / columns;
        Nodes rows = only(table_row({std::move(title)}, true));
        rows[0].children[0].as<Cell>()->columns = static_cast<std::size_t>(columns);
        for (int row = 0; row < height; ++row) {
            std::vector<Nodes> cells;
            for (int line = row; line < columns * height; line += height) {
                Nodes& cell = cells.emplace_back();
                if (line < numbered) cell.push_back(styled_text(Style::small, cat(line + 1)));
                if (line < rules::count(filled))
                    push(cell, text_node(cat(cell.empty() ? "" : "  ", rules::item(filled, line))));
            }
            rows.push_back(table_row(std::move(cells)));
        }
        return panel(std::move(rows), line_height);
    }

    [[nodiscard]] Node box_of_kind(int index) const {
        const rules::ItemKind& kind = rules::item(program_.kinds, index);
        const int numbered = numbered_lines(kind);
        Nodes title = only_text(game_.kind(index).name);
        if (kind.limit && kind.limit->op == rules::Op::number)
            push(title, text_node(cat(" (", kind.limit->value, ')')));
        return box(std::move(title), begun_with(index), numbered);
    }

    /// Not if all its things are written in other boxes, and it has no limit to keep.
    [[nodiscard]] bool needs_box(int index) const {
        const rules::ItemKind& kind = rules::item(program_.kinds, index);
        return kind.limit || kind.members->empty() ||
               std::ranges::any_of(*kind.members, [&](const rules::Member& member) {
                   return game_.entry(member.variable).kinds[0] == index;
               });
    }

    void add_boxes() {
        Nodes boxes;
        for (int kind = 0; kind < rules::count(program_.kinds); ++kind)
            if (needs_box(kind)) boxes.push_back(box_of_kind(kind));
        for (const rules::KindTraits& traits : rules::variable_kinds) {
            const auto loose = std::ranges::count_if(program_.variables_of(traits.kind), [&](int each) {
                return !traits.heading.empty() && game_.entry(each).kinds.empty();
            });
            if (loose > 0)
                boxes.push_back(box(heading(traits.heading),
                                    traits.kind == Kind::item ? begun_with(rules::none) : std::vector<std::string>(), 0,
                                    std::clamp(static_cast<int>(loose), 2, traits.kind == Kind::item ? 6 : 3)));
        }
        if (!game_.notables.empty()) boxes.push_back(box(heading("game-noted"), {}, 0, 1));
        boxes.push_back(box(heading("game-notes"), {}, 0, 1));
        blocks_.push_back(div_of("sheet-boxes", std::move(boxes)));
    }

    void add_foes() {
        if (game_.round.empty()) return;
        std::vector<Nodes> heads{heading("sheet-foe")};
        for (const int score : program_.variables_of(Kind::foe))
            heads.push_back(only_text(game_.entry(score).general_name()));
        Nodes rows(foes, table_row(std::vector<Nodes>(heads.size())));
        rows.insert(rows.begin(), table_row(std::move(heads), true));
        blocks_.push_back(panel(std::move(rows), line_height));
    }

    const Job& job_;
    const Game& game_;
    const rules::Program& program_;
    Edition edition_;
    RuleWords words_;
    Nodes blocks_;
};

} // namespace

std::string talents_heading(const Job& job, std::size_t group) {
    const Game& game = *job.book.game;
    return job.wording.fill(
        game.group_names[group].empty() ? "game-choose" : "game-choose-in",
        {{"name", game.group_names[group]}, {"count", cat(game.program.talent_groups[group].choose)}});
}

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
               (marks_sheet_place(node) || is_own_sheet(node) || std::ranges::any_of(node.children, holds));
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
