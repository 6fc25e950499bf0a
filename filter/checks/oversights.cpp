#include "filter/checks/oversights.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

void add_reads(const rules::Code& code, std::set<int>& read) {
    for (const rules::Step& step : code)
        rules::each_amount(step, [&](const rules::Amount& amount, int /*rule*/) {
            rules::each_named(amount, [&](int variable) { read.insert(variable); });
        });
}

void add_reads(const WrittenRule& rule, std::set<int>& read) {
    for (const Clause& clause : rule.clauses)
        rules::each_named(clause.amount, [&](int variable) { read.insert(variable); });
}

void check_names_are_read(const Book& book, Diagnostics& diagnostics) {
    const Game& game = book.game.value();
    std::set<int> by_uses;
    for (const rules::Use& use : game.program.uses) add_reads(use.code, by_uses);
    // By the rules as they are written, as no section need call those of the sheet, or have a fight.
    std::set<int> anywhere;
    each_list(game, [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list) add_reads(rule, anywhere);
    });
    for (const Section& section : book.sections)
        for (const SectionRule& rule : section.rules) add_reads(rule, anywhere);

    std::vector<std::string> keys;
    keys.reserve(anywhere.size());
    for (const int variable : anywhere) keys.push_back(game.variable(variable).key);
    Suggester suggester(keys);
    const auto check = [&](const WrittenRule& rule, const std::set<int>& read) {
        for (const Clause& clause : rule.clauses) {
            if (clause.verb != Clause::Verb::let || clause.variable == Game::roll || read.contains(clause.variable))
                continue;
            const std::string& key = game.variable(clause.variable).key;
            if (anywhere.contains(clause.variable))
                diagnostics.add(Problem::near_miss, clause.place,
                                cat("nothing in this section reads ", quote(key), ", and it is 0 again in the next"),
                                "set it where it is read; what must last belongs on the sheet");
            else
                diagnostics.add(Problem::near_miss, clause.place, cat("no rule reads ", quote(key)),
                                suggester.hint(key, "use it in a later rule, or remove this step"));
        }
    };
    each_list(game, [&](const WrittenRules& list) {
        for (const WrittenRule& rule : list) check(rule, anywhere);
    });
    for (std::size_t i = 0; i < book.sections.size(); ++i) {
        std::set<int> read = by_uses;
        add_reads(game.program.scenes[i].code, read);
        for (const SectionRule& rule : book.sections[i].rules) add_reads(rule, read); // with those that only paper has
        for (const SectionRule& rule : book.sections[i].rules) check(rule, read);
    }
}

void check_called_payments(const Game& game, const SectionRule& rule, Diagnostics& diagnostics) {
    for (const Clause& clause : rule.clauses) {
        if (clause.is_offer() || rule.form == SectionRule::Form::choice) return;
        if (clause.verb != Clause::Verb::call) continue;
        std::set<int> paid;
        bool offered = false;
        game.each_clause({{clause}}, [&](const Clause& inner) {
            offered = offered || inner.is_offer();
            if (inner.verb == Clause::Verb::pay) paid.insert(inner.variable);
        });
        game.each_clause(rule, [&](const Clause& inner) {
            if (inner.verb == Clause::Verb::when)
                rules::each_variable(inner.amount, [&](int each) { paid.erase(each); });
        });
        if (!paid.empty() && !offered)
            diagnostics.add(Problem::rule_words, clause.place,
                            cat("a reader who has too little for the `pay` in ", quote(game.named[clause.target].key),
                                " is not stopped here, as this is no choice or offer"),
                            "begin with `may`, put it on a choice, or write `lose`");
    }
}

void check_early_blows(const Game& game, const Section& section, Diagnostics& diagnostics) {
    for (const SectionRule& rule : section.rules) {
        if (rule.form == SectionRule::Form::fight) return;
        for (const Clause& clause : rule.clauses)
            if (clause.variable != rules::none && game.variable(clause.variable).key.starts_with("foe."))
                diagnostics.add(Problem::near_miss, clause.place, "no foe is here yet, so this changes nothing",
                                "move it inside the fight, and begin it with `if round = 1`");
    }
}

/// A reader who is sent to a death needs no number, if the words say as much.
void check_numbers_are_given(const Book& book, const Section& section, Diagnostics& diagnostics) {
    std::set<std::size_t> given;
    std::vector<const Clause*> ways;
    walk(section.body, [&](const Node& node) {
        if (const auto* link = node.as<Link>(); link != nullptr && link->target.kind == Target::Kind::section)
            given.insert(link->target.index);
        if (!node.is<Rule>() || node.children.empty() || !node.editions.has(Edition::print)) return;
        const SectionRule& rule = section.rules[node.as<Rule>()->index];
        for (const Clause& clause : rule.clauses)
            if (rule.form == SectionRule::Form::words && clause.verb == Clause::Verb::go) ways.push_back(&clause);
    });
    for (const Clause* way : ways)
        if (way->target < book.sections.size() && !given.contains(way->target) &&
            book.sections[way->target].fate != Section::Fate::death)
            diagnostics.add(Problem::rule_words, way->place, "paper does not say which number this leads to",
                            cat("put [", book.sections[way->target].name, "]{.number} into its words"));
}

bool has_any(std::string_view sentence, std::string_view beginnings) {
    const std::string text = " " + lower_case(sentence);
    return std::ranges::any_of(split_words(beginnings), [&](std::string_view each) {
        return contains(text, " " + replace_all(each, "_", " "));
    });
}

/// The choices that follow a fight, which has none of its own, in the order of reading.
class Aftermath {
  public:
    Aftermath(const Section& section, Diagnostics& diagnostics) : section_(section), diagnostics_(diagnostics) {}

    void run() && {
        read(section_.body);
        report();
    }

  private:
    struct Way {
        const SectionRule* rule;
        std::string sentence; // as far as the end of its label
    };

    void read(const Nodes& nodes) {
        for (const Node& node : nodes) {
            const SectionRule* rule = node.is<Rule>() ? &section_.rules[node.as<Rule>()->index] : nullptr;
            if (is_block(node)) sentence_.clear();
            if (rule != nullptr && rule->form == SectionRule::Form::fight) {
                report();
                after_fight_ = !holds_choice(node);
                continue;
            }
            if (const auto* text = node.as<Text>()) {
                const std::size_t stop = text->text.find_last_of(".!?;");
                sentence_ = stop == npos ? sentence_ + text->text : text->text.substr(stop + 1);
            }
            if (rule == nullptr || rule->form != SectionRule::Form::choice) {
                read(node.children);
            } else if (after_fight_) {
                ways_.push_back(
                    {rule, replace_all(std::exchange(sentence_, {}), "\n", " ") + plain_text(node.children)});
            }
        }
    }

    static bool asks_late_round(const Clause& clause) {
        return (clause.amount.op == rules::Op::greater || clause.amount.op == rules::Op::at_least) &&
               clause.amount.parts[0] == rules::variable(Game::round_number);
    }

    /// As the counterpart of "if it took more than three rounds" does.
    static bool answers_late_round(const Clause& clause) {
        return clause.verb == Clause::Verb::otherwise || clause.verb == Clause::Verb::must ||
               (rules::reads(clause.amount, Game::round_number) && !asks_late_round(clause));
    }

    void report() {
        const std::vector<Way> ways = std::exchange(ways_, {});
        const bool counts_rounds = std::ranges::any_of(
            ways, [](const Way& way) { return std::ranges::any_of(way.rule->clauses, answers_late_round); });
        for (const Way& way : ways) {
            const bool flees = has_any(way.sentence, "flee evade run_away may_escape can_escape to_escape flieh fuir "
                                                     "fuyez huir huye fuggi fugir fuja uciec ucie utéct uteč бежать "
                                                     "сбежать убежать");
            const bool has_won = has_any(way.sentence, "win won_ won, defeat kill beat slay victor");
            const bool is_late = std::ranges::any_of(way.rule->clauses, asks_late_round) && !counts_rounds;
            if (ways.size() > 1 && !has_won && (flees || is_late))
                diagnostics_.add(
                    Problem::near_miss, way.rule->place,
                    "this looks like a way to flee, but only a reader who has won comes to it",
                    "move it inside the fight, before the closing :::; or say that it is for one who wins");
        }
    }

    const Section& section_;
    Diagnostics& diagnostics_;
    std::string sentence_;
    std::vector<Way> ways_;
    bool after_fight_ = false;
};

} // namespace

void check_oversights(const Book& book, Diagnostics& diagnostics) {
    check_names_are_read(book, diagnostics);
    for (const Section& section : book.sections) {
        for (const SectionRule& rule : section.rules) check_called_payments(book.game.value(), rule, diagnostics);
        check_numbers_are_given(book, section, diagnostics);
        if (!section.has_fight()) continue;
        check_early_blows(book.game.value(), section, diagnostics);
        Aftermath(section, diagnostics).run();
    }
}

void check_hidden_numbers(const Book& book, Diagnostics& diagnostics) {
    std::set<std::size_t> hidden;
    for (const Section& section : book.sections)
        for (const Choice& choice : section.choices)
            if (choice.way == Choice::Way::secret) hidden.insert(choice.target);
    if (hidden.empty()) return;
    const auto note = [&](const Nodes& nodes) {
        walk(nodes, [&](const Node& node) {
            const auto* link = node.as<Link>();
            if (link != nullptr && link->target.kind == Target::Kind::section) hidden.erase(link->target.index);
        });
    };
    each_passage(book, [&](const Passage& passage, Target) {
        note(passage.title);
        note(passage.body);
    });
    for (const Section& section : book.sections) {
        if (section.tie) hidden.erase(section.tie->section);
        each_remark(section, [&](const Remark& remark) { note(remark.inlines); });
    }
    // A number that is pinned may be in a picture or a puzzle.
    for (const std::size_t index : hidden)
        if (const Section& section = book.sections[index]; section.pin == 0 && !section.last && !section.tie)
            diagnostics.add(Problem::near_miss, section.place,
                            cat("a secret way leads to ", quote(section.name), ", but no text shows its number"),
                            cat("write [", section.name,
                                "]{.number} where readers learn it; if a puzzle gives it, pin it with number="));
}

} // namespace tabook
