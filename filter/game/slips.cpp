#include "filter/game/slips.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Verb = Clause::Verb;

/// In lower case, without punctuation.
std::vector<std::string> plain_words(std::string_view text) {
    std::string plain = lower_case(text);
    std::ranges::replace_if(
        plain, [](char c) { return c > 0 && !is_alnum(c); }, ' ');
    const auto words = split_words(plain);
    return {words.begin(), words.end()};
}

/// In the order in which they are said.
std::vector<long long> numbers_in(const std::vector<std::string>& words) {
    std::vector<long long> numbers;
    for (const std::string& word : words)
        if (const auto number = number_said(word)) numbers.push_back(*number);
    return numbers;
}

/// How many dice English words ask for, if they speak of dice just once.
std::optional<long long> dice_in(const std::vector<std::string>& words) {
    const auto names_dice = [](const std::string& word) { return among(word, "die dice"); };
    const auto noun = std::ranges::find_if(words, names_dice);
    if (std::ranges::count_if(words, names_dice) != 1 || noun == words.begin()) return std::nullopt;
    if (*noun == "dice") return number_said(noun[-1]);
    return noun[-1] == "one" ? std::optional(1LL) : std::nullopt;
}

void check_dice(const Clause& clause, const std::vector<std::string>& words, Diagnostics& diagnostics) {
    const rules::Amount& dice = clause.amount;
    if (dice.op != rules::Op::dice || dice.parts[0].op != rules::Op::number) return;
    if (const auto count = dice_in(words); count && *count != dice.parts[0].value)
        diagnostics.add(Problem::rule_words, clause.place,
                        cat("the rule rolls ", dice.parts[0].value, 'd', dice.value, ", but its words say ", *count,
                            *count == 1 ? " die" : " dice"),
                        make_them_agree);
}

} // namespace

std::optional<long long> number_said(std::string_view word) {
    const auto spelt = split_words("two three four five six seven eight nine ten eleven twelve");
    const auto found = std::ranges::find(spelt, word);
    return found != spelt.end() ? std::optional<long long>(found - spelt.begin() + 2) : parse_integer(word);
}

void check_for_slips(const WrittenRule& rule, std::string_view text, Diagnostics& diagnostics) {
    const std::vector<std::string> words = plain_words(text);
    const std::vector<long long> said = numbers_in(words);
    std::vector<long long> unexplained = said;
    for (const Clause& clause : rule.clauses)
        rules::each_part(clause.amount, [&](const rules::Amount& part) {
            // "More than 4" may well be worded "from the fifth".
            for (const int slack : clause.verb == Verb::when ? std::vector{-1, 0, 1} : std::vector{0})
                if (part.op != rules::Op::variable && !part.members)
                    std::erase(unexplained, std::abs(part.value) + slack);
        });
    bool offered = false;
    for (const Clause& clause : rule.clauses) {
        offered = offered || clause.is_offer();
        if (clause.verb == Verb::pay && !offered)
            diagnostics.add(Problem::rule_words, clause.place,
                            "a reader who has too little is not stopped here, as this is no choice or offer",
                            "begin with `may`, put it right after a link with no space between, or write `lose`");
        const bool changes = clause.direction() != 0;
        if (changes && clause.amount.op == rules::Op::number && std::ranges::count(said, clause.amount.value) == 0 &&
            !unexplained.empty() && (clause.amount.value != 1 || contains(rule.source, " 1 ")))
            diagnostics.add(Problem::rule_words, clause.place,
                            cat("the rule has ", clause.amount.value, ", but its words say ", unexplained.front()),
                            make_them_agree);
    }
    if (rule.clauses.size() == 1) check_dice(rule.clauses[0], words, diagnostics);
}

} // namespace tabook::draft
