#include "filter/game/slips.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Verb = Clause::Verb;

/// In the order in which they are said.
std::vector<long long> numbers_in(std::string_view words) {
    const auto spelt = split_words("two three four five six seven eight nine ten eleven twelve");
    std::string plain = lower_case(words);
    std::ranges::replace_if(
        plain, [](char c) { return c > 0 && !is_alnum(c); }, ' ');
    std::vector<long long> numbers;
    for (const std::string_view word : split_words(plain)) {
        if (const auto number = parse_integer(word)) numbers.push_back(*number);
        if (const auto found = std::ranges::find(spelt, word); found != spelt.end())
            numbers.push_back(found - spelt.begin() + 2);
    }
    return numbers;
}

/// How many dice English words ask for, if they speak of dice just once.
std::optional<long long> dice_in(std::string_view words) {
    const std::string plain = lower_case(words);
    if (const std::size_t at = plain.find(" dice"); at != npos && at == plain.rfind(" di")) {
        const std::size_t start = at == 0 ? 0 : plain.rfind(' ', at - 1) + 1;
        const std::vector<long long> count = numbers_in(plain.substr(start, at - start));
        if (count.size() == 1) return count[0];
    }
    return contains(plain, "one die") && plain.find(" di") == plain.rfind(" di") ? std::optional(1LL) : std::nullopt;
}

} // namespace

void check_for_slips(const WrittenRule& rule, std::string_view words, Diagnostics& diagnostics) {
    const std::vector<long long> said = numbers_in(words);
    std::vector<long long> unexplained = said;
    for (const Clause& clause : rule.clauses)
        rules::each_part(clause.amount, [&](const rules::Amount& part) {
            // "More than 4" may well be worded "from the fifth".
            for (const int slack : clause.verb == Verb::when ? std::vector{-1, 0, 1} : std::vector{0})
                if (part.op != rules::Op::variable) std::erase(unexplained, std::abs(part.value) + slack);
        });
    bool offered = false;
    for (const Clause& clause : rule.clauses) {
        offered = offered || clause.is_offer();
        if (clause.verb == Verb::pay && !offered)
            diagnostics.add(Problem::rule_words, clause.place,
                            "a reader who has too little is not stopped here, as this is no choice or offer",
                            "begin with `may`, put it right after a link with no space between, or write `lose`");
        const bool changes = clause.verb == Verb::gain || clause.verb == Verb::lose || clause.verb == Verb::pay;
        if (changes && clause.amount.op == rules::Op::number && std::ranges::count(said, clause.amount.value) == 0 &&
            !unexplained.empty() && (clause.amount.value != 1 || contains(rule.source, " 1 ")))
            diagnostics.add(Problem::rule_words, clause.place,
                            cat("the rule has ", clause.amount.value, ", but its words say ", unexplained.front()),
                            "readers on paper follow the words, and the site the rule; make them agree");
        const rules::Amount& dice = clause.amount;
        if (const auto count = dice_in(words); count && rule.clauses.size() == 1 && dice.op == rules::Op::dice &&
                                               dice.parts[0].op == rules::Op::number && dice.parts[0].value != *count)
            diagnostics.add(Problem::rule_words, clause.place,
                            cat("the rule rolls ", dice.parts[0].value, 'd', dice.value, ", but its words say ", *count,
                                *count == 1 ? " die" : " dice"),
                            "readers on paper follow the words, and the site the rule; make them agree");
    }
}

} // namespace tabook::draft
