#include "filter/game/placing.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/game/foes.hpp"
#include "filter/game/market.hpp"
#include "filter/game/printed_table.hpp"
#include "filter/game/sheet.hpp"
#include "filter/game/sheet_hero.hpp"
#include "filter/game/slips.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Form = SectionRule::Form;
using Verb = Clause::Verb;

bool is_choice(const Node& node) {
    const auto* link = node.as<Link>();
    return link != nullptr && link->leads_on();
}

/// Places the rules of one section.
class Placer {
  public:
    Placer(Section& section, GameReading& reading)
        : section_(section), game_(reading.game), reading_(reading), sources_(reading.names.sources()) {}

    void place(Nodes& nodes) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            Node& node = nodes[i];
            const auto* braces = i + 1 < nodes.size() ? nodes[i + 1].as<Braces>() : nullptr;
            if (is_choice(node) && braces != nullptr && !braces->has_words) {
                place_choice(node, &nodes[i + 1]);
                nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(i) + 1);
            } else if (is_choice(node)) {
                place_choice(node, nullptr);
            } else if (node.is<Braces>()) {
                place_braces(node);
            } else if (node.is<Div>()) {
                place_div(node);
            } else {
                const bool outer = std::exchange(aside_, aside_ || node.is_one_of<Note, Link, Image>());
                place(node.children);
                aside_ = outer;
            }
        }
    }

  private:
    SectionRule& add(Form form, Place place) {
        SectionRule& rule = section_.rules.emplace_back();
        rule.form = form;
        rule.place = place;
        return rule;
    }

    void wrap(Node& node, std::size_t index) const {
        const Place place = node.place;
        const Editions editions = node.editions;
        const Rule rule{index, is_block(node)};
        node = {rule, only(std::move(node)), place, editions};
    }

    /// Reads the steps of the rule that was added last.
    void read_steps(std::string_view text, Place place, const std::function<void(const SectionRule&)>& check) {
        SectionRule& rule = section_.rules.back();
        const bool sound = reading_.attempt([&] {
            if (aside_)
                throw BadRule{place, "a rule cannot stand in a footnote, a link's label or a picture's description",
                              "move it into the text, or write \\{ for a plain brace"};
            static_cast<WrittenRule&>(rule) = reading_.rule(text, place);
            check(rule);
        });
        after_if_ = !sound || rule.has(Verb::when);
        game_.each_clause(rule, [&](const Clause& clause) {
            after_if_ = after_if_ || (rule.form == Form::choice && clause.verb == Verb::pay);
            if (clause.verb == Verb::go)
                section_.choices.push_back(
                    {clause.target, {}, Choice::Way::rule, rule.place, static_cast<int>(section_.rules.size()) - 1});
        });
    }

    void place_choice(Node& link, const Node* braces) {
        const std::size_t index = section_.rules.size();
        add(Form::choice, link.place);
        if (braces != nullptr) {
            read_steps(braces->as<Braces>()->text, braces->place, [](const SectionRule& rule) {
                for (const Verb verb : {Verb::may, Verb::may_often})
                    forbid(rule, verb, "a choice is the reader's to take already", "remove the `may`");
                forbid(rule, Verb::go, "a choice leads where its link does",
                       "remove the `go`, or give the rule words of its own");
                forbid(rule, Verb::go_back, "a choice leads where its link does",
                       "remove the `return`, or give the rule words of its own");
                forbid_choose(rule);
            });
            for (Choice& choice : section_.choices)
                if (choice.way == Choice::Way::link && choice.place == link.place &&
                    choice.target == link.as<Link>()->target.index)
                    choice.rule = static_cast<int>(index);
        }
        const bool outer = std::exchange(aside_, true);
        place(link.children);
        aside_ = outer;
        wrap(link, index);
    }

    void place_braces(Node& node) {
        const Braces braces = *node.as<Braces>();
        if (const auto scores = parse_attributes(cat('{', braces.text, '}'))) {
            reading_.attempt(
                [&] { read_foe(node, scores->pairs, fight_ ? &section_.rules[*fight_] : nullptr, reading_); });
            node = draft_text("");
            return;
        }
        const std::size_t index = section_.rules.size();
        add(braces.has_words ? Form::words : Form::alone, node.place);
        read_steps(braces.text, node.place, [&, after_if = after_if_](const SectionRule& rule) {
            check_else(rule, after_if);
            forbid_choose(rule);
            forbid(rule, Verb::must, "`must` belongs on a choice", "write it after a link, as in [cell]{must; if ash}");
            walk(node.children, [](const Node& inner) {
                if (is_choice(inner) || inner.is<Braces>())
                    throw BadRule{
                        inner.place, "the words of a rule cannot hold a choice or another rule",
                        "end the brackets before this; a choice takes a rule of its own, as in [cave]{if key}"};
            });
            if (std::ranges::all_of(rule.clauses, [](const Clause& clause) { return clause.verb == Verb::when; }) &&
                !braces.has_words)
                reading_.diagnostics.add(Problem::near_miss, node.place, "this condition governs nothing",
                                         "put it right after its link, with no space, as in [cave]{if key}; or add a "
                                         "step after a semicolon");
            check_for_slips(rule, plain_text(node.children), reading_.diagnostics);
        });
        node.kind = Rule{index};
    }

    void place_div(Node& node) {
        Attributes& attributes = node.as<Div>()->attributes;
        const std::string* found = find_value(attributes.pairs, rule_key);
        const std::optional<std::string> text = found != nullptr ? std::optional(*found) : std::nullopt;
        const bool fight = attributes.has_class("fight");
        if (is_market(node))
            reading_.attempt([&] {
                if (aside_) throw BadRule{node.place, "a market cannot stand in a footnote", "move it into the text"};
                read_market(node, section_, reading_);
            });
        if (!text && !fight) return place(node.children);
        std::erase_if(attributes.pairs, [](const auto& pair) { return pair.first == rule_key; });

        const std::size_t index = section_.rules.size();
        if (text) read_condition(*text, node.place);
        const bool after_if = std::exchange(after_if_, false);
        if (fight)
            place_fight(node);
        else
            place(node.children);
        after_if_ = text && after_if;
        if (text && section_.rules[index].has(Verb::choose)) reading_.attempt([&] { check_choose(index); });
        if (text) wrap(node, index);
    }

    void read_condition(const std::string& text, Place fence) {
        const Source& source = sources_[fence.file];
        const std::size_t brace =
            source.has_lines() ? source.text().substr(fence.offset, fence.length).find('{') + 1 : 0;
        add(Form::block, fence);
        read_steps(text, fence.part(brace, text.size()), [after_if = after_if_](const SectionRule& rule) {
            check_else(rule, after_if);
            for (const Clause& clause : rule.clauses)
                if (clause.verb != Verb::when && clause.verb != Verb::say && clause.verb != Verb::choose &&
                    (clause.verb != Verb::otherwise || &clause != rule.clauses.data()))
                    throw BadRule{clause.place, "a div's rule can only say who reads it",
                                  "keep `if` and `else` here, and put the other steps in the div's text"};
        });
    }

    /// The rules after `index` are those within its div.
    void check_choose(std::size_t index) const {
        const SectionRule& div = section_.rules[index];
        const auto offers = static_cast<std::size_t>(std::count_if(
            section_.rules.begin() + static_cast<std::ptrdiff_t>(index), section_.rules.end(),
            [](const SectionRule& rule) { return std::ranges::any_of(rule.clauses, &Clause::is_offer); }));
        if (offers > limits::chosen_among)
            refuse_size(div.place, cat("a `choose` may hold at most ", count_of(limits::chosen_among, "offer")),
                        "split it");
        if (offers == 0)
            throw BadRule{div.place, "there is no offer here to choose from",
                          "begin each of its rules with `may`, as in {may; gain rope}"};
        for (const Clause& clause : div.clauses)
            if (clause.verb == Verb::choose && clause.amount.op == rules::Op::number && clause.amount.value < 1)
                throw BadRule{clause.place, "a reader must be able to choose at least 1",
                              "write it as in ::: {choose 2}"};
    }

    void place_fight(Node& node) {
        const std::size_t index = section_.rules.size();
        add(Form::fight, node.place).together = node.as<Div>()->attributes.has_class("together");
        const auto outer = std::exchange(fight_, index);
        if (!game_.round.empty()) place(node.children);
        fight_ = outer;
        reading_.attempt([&] {
            if (game_.round.empty())
                throw BadRule{node.place, "the sheet does not say how a fight goes",
                              "give it `fight`, with a foe's scores and the rules of a round"};
            if (outer || aside_)
                throw BadRule{node.place, "a fight cannot stand in another, or in a footnote",
                              "list all the foes in one fight"};
            for (const Node& paragraph : node.children)
                for (const Node& part : paragraph.children)
                    if (const auto* text = part.as<Text>();
                        text != nullptr && trim(text->text).starts_with('[') && trim(text->text).ends_with(']'))
                        throw BadRule{part.place, "this foe has no scores",
                                      "give them in braces, as in [Rat]{skill=5}"};
            if (section_.rules[index].foes.empty())
                throw BadRule{node.place, "this fight has no foe", "give each a line, as in [Rat]{skill=5}"};
        });
        // What is left of the foes' lines.
        for (Node& paragraph : node.children) {
            Nodes joined;
            push_all(joined, std::exchange(paragraph.children, {}));
            if (paragraph.is<Paragraph>()) trim_ends(joined);
            paragraph.children = std::move(joined);
        }
        std::erase_if(node.children, [](const Node& block) { return block.is<Paragraph>() && block.children.empty(); });
        wrap(node, index);
    }

    Section& section_;
    const Game& game_;
    GameReading& reading_;
    const Sources& sources_;
    std::optional<std::size_t> fight_;
    bool after_if_ = false;
    bool aside_ = false;
};

void refuse_rules(const Nodes& nodes, Diagnostics& diagnostics) {
    walk(nodes, [&](const Node& node) {
        const auto* div = node.as<Div>();
        if (node.is<Braces>() || is_market(node) ||
            (div != nullptr && find_value(div->attributes.pairs, rule_key) != nullptr))
            diagnostics.add(Problem::bad_rule, node.place,
                            "a rule must stand in a section's text, or no reader plays it",
                            "move it there; what a hero begins with goes on the sheet; write \\{ for a plain brace");
    });
}

/// `needs` is the rule of the secret ways to its section.
void read_needs(Book& book, GameReading& reading) {
    for (Section& from : book.sections)
        for (Choice& choice : from.choices) {
            const Section& to = book.sections[choice.target];
            const std::string* needs =
                choice.way == Choice::Way::secret ? find_value(to.attributes.pairs, "needs") : nullptr;
            if (needs == nullptr) continue;
            reading.attempt([&] {
                const Place written = to.attributes.place_of("needs").value;
                SectionRule rule{reading.rule(*needs, written.known() ? written : to.place, "if"), Form::choice};
                choice.rule = static_cast<int>(from.rules.size());
                from.rules.push_back(std::move(rule));
            });
        }
}

/// Until `settle_returns` knows better, a `return` leads to all that can be noted anywhere.
void add_returns(Book& book, const Game& game) {
    for (Section& section : book.sections)
        for (int index = 0; index < rules::count(section.rules); ++index)
            if (const SectionRule& rule = rules::item(section.rules, index); game.comes_to(rule, Verb::go_back))
                for (const Notable& notable : game.notables)
                    section.choices.push_back({notable.section, {}, Choice::Way::rule, rule.place, index});
}

/// Reports the attributes of markets and tables that have not made one.
void note_idle_attributes(const Nodes& nodes, const Book& book, Diagnostics& diagnostics) {
    walk(nodes, [&](const Node& node) {
        const auto* div = node.as<Div>();
        if (div == nullptr) return;
        for (const auto& [key, value] : div->attributes.pairs)
            if (among(key, "money table") && !(book.game && is_market(node)))
                note_ignored("the attribute " + quote(key), node.place, diagnostics);
        if (book.game && div->attributes.has_class("market") && !is_market(node) &&
            std::ranges::any_of(node.children, &Node::is<Table>))
            diagnostics.add(Problem::near_miss, node.place, "this market has no money, so its table is mere text",
                            "name the score that its prices are in: ::: {.market money=gold}");
    });
}

} // namespace

void read_game(Outline& outline, LinkTargets& targets, const Sources& sources, Diagnostics& diagnostics) {
    Book& book = outline.book;
    if (!book.settings.sheet)
        return outline.each(
            [&](Passage&, Target, PassageText& text) { note_idle_attributes(text.body, book, diagnostics); });
    GameReading reading(book, targets, sources, diagnostics);
    const Game& game = reading.game;
    read_sheet(*book.settings.sheet, !book.predecessors.empty(), reading);
    read_carry(book, reading);
    outline.each([&](Passage&, Target target, PassageText& text) {
        walk(text.body, [&](Node& node) {
            if (node.is<Div>()) reading.attempt([&] { read_printed_table(node, reading); });
        });
        note_idle_attributes(text.body, book, diagnostics);
        if (target.kind == Target::Kind::section)
            Placer(book.sections[target.index], reading).place(text.body);
        else
            refuse_rules(text.body, diagnostics);
    });
    read_needs(book, reading);
    add_returns(book, game);
    settle_target(book, reading);
    if (!game.round.empty()) reading.game.fight = reading.names.adopt("fight");
    reading.names.report_unknown(diagnostics);
}

} // namespace tabook::draft
