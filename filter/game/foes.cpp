#include "filter/game/foes.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

/// Without their `foe.`
std::vector<std::string> foe_keys(const Game& game, rules::Variable::Kind kind) {
    std::vector<std::string> keys;
    for (const int variable : game.program.variables_of(kind))
        keys.push_back(without_foe_prefix(game.variable(variable).key));
    return keys;
}

void note_scores(const Pairs& given, const std::vector<std::string>& terms, Place rest, GameNames& names) {
    for (const auto& [key, value] : given) {
        const Place written = names.sources().find_word(rest, key);
        if (!written.known()) return;
        names.note(std::ranges::count(terms, key) > 0 ? Mention::Kind::term : Mention::Kind::entry, "foe." + key,
                   written);
        rest = written.part(written.length, rest.end() - written.end());
    }
}

BadRule stray_scores(const Node& node, const Pairs& given) {
    using Verb = Clause::Verb;
    const auto verb = verb_named(given[0].first);
    const bool is_step =
        verb == Verb::when || verb == Verb::gain || verb == Verb::lose || verb == Verb::pay || verb == Verb::roll;
    return {node.place, "these are scores of a foe, but they stand in no fight",
            is_step ? cat("a rule has no = here: write {", given[0].first, ' ', given[0].second, '}')
                    : "put the foe between ::: fight and :::"};
}

} // namespace

void read_foe(const Node& node, const Pairs& given, SectionRule* fight, GameReading& reading) {
    const std::vector<std::string> scores = foe_keys(reading.game, rules::Variable::Kind::foe);
    const std::vector<std::string> terms = foe_keys(reading.game, rules::Variable::Kind::term);
    note_scores(given, terms, node.place, reading.names);
    if (fight == nullptr) throw stray_scores(node, given);
    if (fight->together && fight->foes.size() == limits::foes_together)
        refuse_size(node.place, cat("at most ", limits::foes_together, " foes can fight together"),
                    "let one foe stand for several");
    Foe& foe = fight->foes.emplace_back(Foe{plain_text(node.children), {}, node.place});
    const std::string hint = cat("write it as in [", foe.name, "]{", join(scores, "=8 "), "=8}");
    std::vector<std::string> keys = scores;
    keys.insert(keys.end(), terms.begin(), terms.end());
    for (const auto& [key, value] : given)
        if (std::ranges::find(keys, key) == keys.end())
            throw BadRule{node.place, cat("a foe has no score ", quote(key)),
                          Suggester(keys).hint(key, hint + ", or add it to the fight's `terms`")};
    const auto number_for = [&](const std::string& key, long long least) {
        const std::string* value = find_value(given, key);
        const auto number = value != nullptr ? parse_integer(replace_all(*value, "−", "-")) : std::nullopt;
        if (!number || *number < least || *number > limits::rule_number)
            throw BadRule{
                node.place,
                cat("this foe needs a whole number for its ", key, value != nullptr ? ", not " + quote(*value) : ""),
                hint};
        return static_cast<int>(*number);
    };
    for (const std::string& key : scores) foe.scores.push_back(number_for(key, 0));
    for (std::size_t i = 0; i < terms.size(); ++i)
        foe.terms.push_back(find_value(given, terms[i]) != nullptr ? number_for(terms[i], -limits::rule_number)
                                                                   : reading.game.terms[i].amount.value);
}

void settle_target(Book& book, GameReading& reading) {
    if (!reading.game.round.empty()) reading.game.target = reading.names.adopt("target");
    if (reading.game.target != rules::none) return;
    for (Section& section : book.sections)
        for (SectionRule& rule : section.rules) {
            if (!rule.together) continue;
            if (reading.names.has_variable("target")) {
                rule.together = false;
                reading.diagnostics.add(Problem::near_miss, rule.place,
                                        "these foes come one at a time, as the book has a `target` of its own",
                                        "rename that, so that the round can ask which foe was picked");
            } else if (rule.foes.size() > 1) {
                reading.diagnostics.add(
                    Problem::near_miss, rule.place,
                    "no rule reads `target`, so it does not matter which of these foes is picked",
                    "let the round hurt only that one, as in: if hit and target; lose 2 foe.stamina");
            }
        }
}

} // namespace tabook::draft
