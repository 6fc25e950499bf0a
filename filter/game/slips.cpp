#include "filter/game/slips.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <set>

namespace tabook::draft {
namespace {

using Verb = Clause::Verb;

std::set<long long> numbers_in(std::string_view words) {
    const auto spelt = split_words("two three four five six seven eight nine ten eleven twelve");
    std::string plain = lower_case(words);
    std::ranges::replace_if(
        plain, [](char c) { return c > 0 && !is_alnum(c); }, ' ');
    std::set<long long> numbers;
    for (const std::string_view word : split_words(plain)) {
        if (const auto number = parse_integer(word)) numbers.insert(*number);
        if (const auto found = std::ranges::find(spelt, word); found != spelt.end())
            numbers.insert(found - spelt.begin() + 2);
    }
    return numbers;
}

} // namespace

void check_for_slips(const WrittenRule& rule, std::string_view words, Diagnostics& diagnostics) {
    const std::set<long long> said = numbers_in(words);
    std::set<long long> unexplained = said;
    for (const Clause& clause : rule.clauses)
        rules::each_part(clause.amount, [&](const rules::Amount& part) {
            // "More than 4" may well be worded "from the fifth".
            for (const int slack : clause.verb == Verb::when ? std::vector{-1, 0, 1} : std::vector{0})
                if (part.op != rules::Op::variable) unexplained.erase(std::abs(part.value) + slack);
        });
    bool offered = false;
    for (const Clause& clause : rule.clauses) {
        offered = offered || clause.is_offer();
        if (clause.verb == Verb::pay && !offered)
            diagnostics.add(Problem::rule_words, clause.place,
                            "a reader who has too little is not stopped here, as this is no choice or offer",
                            "begin with `may`, put it on a choice, or write `lose`");
        const bool changes = clause.verb == Verb::gain || clause.verb == Verb::lose || clause.verb == Verb::pay;
        if (changes && clause.amount.op == rules::Op::number && !said.contains(clause.amount.value) &&
            !unexplained.empty() && (clause.amount.value != 1 || contains(rule.source, " 1 ")))
            diagnostics.add(Problem::rule_words, clause.place,
                            cat("the rule has ", clause.amount.value, ", but its words say ", *unexplained.begin()),
                            "readers on paper follow the words, and the site the rule; make them agree");
    }
}

} // namespace tabook::draft
