// The rules that tabook cannot word, or not where they stand.
#include "formats/compose/rule_words.hpp"

namespace tabook {
namespace {

/// A rule that stands alone is worded with a capital and a full stop, so no stop or comma can follow it.
void warn_of_broken_sentences(const Nodes& siblings, const Section& section, Diagnostics& diagnostics) {
    for (std::size_t i = 1; i < siblings.size(); ++i) {
        const auto* rule = siblings[i - 1].as<Rule>();
        const auto* after = siblings[i].as<Text>();
        if (rule == nullptr || after == nullptr || after->text.find_first_of(".,;:!?") != 0) continue;
        if (const SectionRule& own = section.rules[rule->index];
            own.form == SectionRule::Form::alone && !own.has(Clause::Verb::say))
            diagnostics.add(Problem::near_miss, own.place,
                            "this rule is worded as a whole sentence, but stands within one",
                            "give it your own words, in square brackets before it: [take the key]{gain key}");
    }
}

} // namespace

void check_rule_words(const Book& book, const Wording& wording, Diagnostics& diagnostics) {
    if (!book.game) return;
    using Form = SectionRule::Form;
    const RuleWords words(*book.game, wording, [](std::size_t) { return Nodes{}; });
    const auto ask = [&](Place place, std::string hint) {
        diagnostics.add(Problem::bad_rule, place, "tabook has no good words for this rule, so it needs yours",
                        std::move(hint));
    };
    for (const SheetEntry& entry : book.game->entries)
        if (!entry.use.empty() && !words.use(entry))
            ask(entry.use[0].place, "add say: with a sentence that tells the reader what using it does");
    for (const SheetEntry& entry : book.game->entries)
        if (!entry.gift.empty() && !words.gift(entry))
            ask(entry.gift[0].place, "add say: with a sentence that tells the reader what the talent gives");
    for (int kind = 0; kind < rules::count(book.game->kinds); ++kind)
        if (rules::item(book.game->program.kinds, kind).limit && !words.limit(kind))
            ask(book.game->kind(kind).place,
                "add say: with a sentence that tells the reader how many places there are");
    for (const Section& section : book.sections)
        walk(section.body, [&](const Node& node) {
            warn_of_broken_sentences(node.children, section, diagnostics);
            if (!node.is<Rule>()) return;
            const SectionRule& rule = section.rules[node.as<Rule>()->index];
            if (rule.form == Form::alone && !words.sentence(rule))
                ask(rule.place, "put them in square brackets before it: [your words]{...}; or write []{...} if the "
                                "text has said it");
            if (rule.form == Form::block && !words.lead(rule))
                ask(rule.place, R"(add them as a step, as in {if lucky; say "If you were lucky"})");
            if (rule.form == Form::choice && !node.children[0].children.empty() && !words.terms(rule, 0))
                ask(rule.place,
                    R"(add them as a step, as in {if lucky; say "if you were lucky"}; or use a bare link in a sentence of your own)");
        });
}

} // namespace tabook
