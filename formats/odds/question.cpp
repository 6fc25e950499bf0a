#include "formats/odds/question.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

std::string keys_of(const rules::Program& program, const std::vector<int>& variables) {
    std::vector<std::string> keys;
    keys.reserve(variables.size());
    for (const int variable : variables) keys.push_back(program.variable(variable).key);
    return join(keys, ", ");
}

[[noreturn]] void refuse(const rules::Program& program, const std::string& reason) {
    const std::string scores = keys_of(program, program.variables_of(Kind::score));
    std::vector<std::string> groups;
    for (const rules::TalentGroup& group : program.talent_groups)
        groups.push_back(cat("the talents, at most ", group.choose, " of them, are ", keys_of(program, group.talents)));
    throw Failure(cat("--hero: ", reason, '\n',
                      scores.empty() ? "the book has no scores" : "the scores, each as NAME=NUMBER, are " + scores,
                      "; ", groups.empty() ? "it has no talents" : join(groups, "; ")));
}

int find_named(const rules::Program& program, const std::string& key) {
    for (int variable = 0; variable < rules::count(program.variables); ++variable)
        if (const rules::Variable& own = program.variable(variable);
            own.key == key && (own.is_mark() || own.kind == Kind::score))
            return variable;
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
        const int variable = find_named(program, key);
        if (given.contains(key)) refuse(program, cat(quote(key), " is given twice"));
        given.insert(key);
        if (variable == rules::none) refuse(program, cat("there is no score, talent, item or codeword ", quote(key)));
        const Kind kind = program.variable(variable).kind;
        if (kind == Kind::score)
            question.given.emplace_back(variable,
                                        value_for(program, variable, sign == npos ? "" : trim(part.substr(sign + 1))));
        else if (sign != npos)
            refuse(program,
                   cat(key, kind == Kind::talent ? " is a talent" : " is held or not", ", and takes no number"));
        else if (kind == Kind::talent)
            question.talents.push_back(variable);
        else
            question.given.emplace_back(variable, 1);
    }
    const auto is_given = [&](int talent) { return given.contains(program.variable(talent).key); };
    for (const rules::TalentGroup& group : program.talent_groups)
        if (std::ranges::count_if(group.talents, is_given) > group.choose && !given.contains("veteran"))
            refuse(program, "there are too many talents");
    std::ranges::sort(question.talents);
    return question;
}

} // namespace tabook
