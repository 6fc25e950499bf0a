#include "formats/odds/question.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

std::vector<std::string> keys_of(const rules::Program& program, Kind kind) {
    std::vector<std::string> keys;
    for (const int variable : program.variables_of(kind)) keys.push_back(program.variable(variable).key);
    return keys;
}

[[noreturn]] void refuse(const rules::Program& program, const std::string& reason) {
    const std::string scores = join(keys_of(program, Kind::score), ", ");
    const std::string talents = join(keys_of(program, Kind::talent), ", ");
    throw Failure(
        cat("--hero: ", reason, '\n',
            scores.empty() ? "the book has no scores" : "the scores, each as NAME=NUMBER, are " + scores, "; ",
            talents.empty() ? "it has no talents"
                            : cat("the talents, at most ", program.talents_chosen, " of them, are ", talents)));
}

int find_named(const rules::Program& program, Kind kind, const std::string& key) {
    for (const int variable : program.variables_of(kind))
        if (program.variable(variable).key == key) return variable;
    return rules::none;
}

int value_for(const rules::Program& program, int score, std::string_view text) {
    const rules::Variable& bounds = program.variable(score);
    const auto value = parse_integer(text);
    if (!value) refuse(program, cat(bounds.key, " needs a whole number, as in ", bounds.key, "=10"));
    if (*value < bounds.min) refuse(program, cat(bounds.key, " is never below ", bounds.min));
    if (*value > bounds.max) refuse(program, cat(bounds.key, " is never above ", bounds.max));
    return static_cast<int>(*value);
}

} // namespace

rules::Question question_about(const Book& book, std::string_view hero) {
    const rules::Program none;
    const rules::Program& program = book.game ? book.game->program : none;
    rules::Question question;
    std::set<std::string> given;
    for (const std::string_view part : split(hero, ',')) {
        if (trim(part).empty()) continue;
        const std::size_t sign = part.find('=');
        const std::string key = nfc(lower_case(trim(part.substr(0, sign))));
        const int score = find_named(program, Kind::score, key);
        const int talent = find_named(program, Kind::talent, key);
        if (given.contains(key)) refuse(program, cat(quote(key), " is given twice"));
        given.insert(key);
        if (score != rules::none)
            question.scores.emplace_back(score,
                                         value_for(program, score, sign == npos ? "" : trim(part.substr(sign + 1))));
        else if (talent == rules::none)
            refuse(program, cat("there is no score or talent ", quote(key)));
        else if (sign != npos)
            refuse(program, cat(key, " is a talent, and takes no number"));
        else
            question.talents.push_back(talent);
    }
    if (rules::count(question.talents) > program.talents_chosen) refuse(program, "there are too many talents");
    std::ranges::sort(question.talents);
    return question;
}

} // namespace tabook
