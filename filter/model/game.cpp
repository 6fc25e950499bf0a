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

} // namespace tabook
