#include "filter/game/placing.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/game/parser.hpp"
#include "filter/game/sheet.hpp"
#include "filter/game/slips.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Form = SectionRule::Form;
using Verb = Clause::Verb;

bool is_choice(const Node& node) {
    const auto* link = node.as<Link>();
    return link != nullptr && link->is_choice();
}

/// Places the rules of one section.
class Placer {
  public:
    Placer(Section& section, const Game& game, GameReading& reading, const Sources& sources)
        : section_(section), game_(game), reading_(reading), sources_(sources) {}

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
            note_scores(*scores, node.place);
            reading_.attempt([&] { read_foe(node, scores->pairs); });
            node = draft_text("");
            return;
        }
        const std::size_t index = section_.rules.size();
        add(braces.has_words ? Form::words : Form::alone, node.place);
        read_steps(braces.text, node.place, [&, after_if = after_if_](const SectionRule& rule) {
            check_else(rule, after_if);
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

    void note_scores(const Attributes& scores, Place rest) {
        for (const auto& [key, value] : scores.pairs) {
            const Place written = sources_.find_word(rest, key);
            if (!written.known()) return;
            reading_.names.note(Mention::Kind::entry, "foe." + key, written);
            rest = written.part(written.length, rest.end() - written.end());
        }
    }

    void read_foe(const Node& node, const Pairs& given) {
        const auto verb = fight_ ? std::nullopt : verb_named(given[0].first);
        if (!fight_)
            throw BadRule{node.place, "these are scores of a foe, but they stand in no fight",
                          verb == Verb::when || verb == Verb::gain || verb == Verb::lose || verb == Verb::pay ||
                                  verb == Verb::roll
                              ? cat("a rule has no = here: write {", given[0].first, ' ', given[0].second, '}')
                              : "put the foe between ::: fight and :::"};
        Foe foe{plain_text(node.children), {}, node.place};
        std::vector<std::string> keys;
        for (const int variable : game_.program.variables_of(rules::Variable::Kind::foe))
            keys.push_back(game_.variable(variable).key.substr(4));
        const std::string hint = cat("write it as in [", foe.name, "]{", join(keys, "=8 "), "=8}");
        section_.rules[*fight_].foes.push_back(foe);
        for (const auto& [key, value] : given)
            if (std::ranges::find(keys, key) == keys.end())
                throw BadRule{node.place, cat("a foe has no score ", quote(key)), Suggester(keys).hint(key, hint)};
        for (const std::string& key : keys) {
            const std::string* value = find_value(given, key);
            const long long score = value != nullptr ? parse_integer(*value).value_or(-1) : -1;
            if (score < 0 || score > limits::rule_number)
                throw BadRule{node.place,
                              cat("this foe needs a whole number for its ", key,
                                  value != nullptr ? ", not " + quote(*value) : ""),
                              hint};
            section_.rules[*fight_].foes.back().scores.push_back(static_cast<int>(score));
        }
    }

    void place_div(Node& node) {
        Attributes& attributes = node.as<Div>()->attributes;
        const std::string* found = find_value(attributes.pairs, rule_key);
        const std::optional<std::string> text = found != nullptr ? std::optional(*found) : std::nullopt;
        const bool fight = attributes.has_class("fight");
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
                if (clause.verb != Verb::when && clause.verb != Verb::say &&
                    (clause.verb != Verb::otherwise || &clause != rule.clauses.data()))
                    throw BadRule{clause.place, "a div's rule can only say who reads it",
                                  "keep `if` and `else` here, and put the other steps in the div's text"};
        });
    }

    void place_fight(Node& node) {
        const std::size_t index = section_.rules.size();
        add(Form::fight, node.place);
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
        if (node.is<Braces>() || (div != nullptr && find_value(div->attributes.pairs, rule_key) != nullptr))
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

} // namespace

void read_game(Outline& outline, LinkTargets& targets, const Sources& sources, Diagnostics& diagnostics) {
    Book& book = outline.book;
    if (!book.settings.sheet) return;
    Game& game = book.game.emplace();
    GameReading reading{GameNames(game, book.mentions, sources), targets, diagnostics};
    read_sheet(*book.settings.sheet, game, reading);
    outline.each([&](Passage&, Target target, PassageText& text) {
        if (target.kind == Target::Kind::section)
            Placer(book.sections[target.index], game, reading, sources).place(text.body);
        else
            refuse_rules(text.body, diagnostics);
    });
    read_needs(book, reading);
    reading.names.report_unknown(diagnostics);
}

} // namespace tabook::draft
