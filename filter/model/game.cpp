#include "filter/model/game.hpp"

#include <algorithm>
#include <set>

namespace tabook {

bool WrittenRule::has(Clause::Verb verb) const {
    return std::ranges::find(clauses, verb, &Clause::verb) != clauses.end();
}

void Game::each_clause(const WrittenRule& rule, const std::function<void(const Clause&)>& visit) const {
    std::vector<const WrittenRule*> waiting{&rule};
    std::set<std::size_t> called;
    for (std::size_t i = 0; i < waiting.size(); ++i)
        for (const Clause& clause : waiting[i]->clauses) {
            visit(clause);
            if (clause.verb != Clause::Verb::call || called.contains(clause.target)) continue;
            called.insert(clause.target);
            for (const WrittenRule& inner : named[clause.target].steps) waiting.push_back(&inner);
        }
}

bool Game::comes_to(const WrittenRule& rule, Clause::Verb verb) const {
    bool found = false;
    each_clause(rule, [&](const Clause& clause) { found = found || clause.verb == verb; });
    return found;
}

std::vector<int> Game::changed_by(const Clause& clause) const {
    if (clause.variable != rules::none) return {clause.variable};
    if (clause.kind == rules::none)
        return clause.verb == Clause::Verb::lose_all ? program.variables_of(rules::Variable::Kind::item)
                                                     : std::vector<int>();
    std::vector<int> members;
    for (const rules::Member& member : *rules::item(program.kinds, clause.kind).members)
        members.push_back(member.variable);
    return members;
}

} // namespace tabook
