#include "filter/game/reading.hpp"

namespace tabook::draft {

bool GameReading::attempt(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const BadRule& fault) {
        diagnostics.add(Problem::bad_rule, fault.place, fault.message, fault.hint).fix = fault.fix;
        return false;
    }
}

WrittenRule GameReading::rule(std::string_view text, Place place, std::string_view implied) {
    WrittenRule read = parse_rule(text, place, names, implied);
    for (Clause& clause : read.clauses)
        if (clause.verb == Clause::Verb::go)
            clause.target =
                targets
                    .section(std::string_view(clause.text).substr(clause.text.starts_with('#') ? 1 : 0), clause.place,
                             Problem::dead_link, diagnostics, clause.place.part(2, clause.place.length - 2))
                    .value_or(0);
    return read;
}

void check_else(const WrittenRule& rule, bool after_if) {
    for (const Clause& clause : rule.clauses) {
        if (clause.verb == Clause::Verb::otherwise && !after_if)
            throw BadRule{clause.place, "this `else` has no `if` before it",
                          "the rule just before it must have one, and stand in the same div"};
        after_if = clause.verb == Clause::Verb::when ||
                   (after_if && clause.verb != Clause::Verb::otherwise && &clause != rule.clauses.data());
    }
}

void forbid(const WrittenRule& rule, Clause::Verb verb, const std::string& message, const std::string& hint) {
    for (const Clause& clause : rule.clauses)
        if (clause.verb == verb) throw BadRule{clause.place, message, hint};
}

} // namespace tabook::draft
