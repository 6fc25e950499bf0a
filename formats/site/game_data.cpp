#include "formats/site/game_data.hpp"

#include "filter/base/text.hpp"
#include "filter/model/answer.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/rule_words.hpp"
#include "formats/compose/worder.hpp"
#include "formats/site/forms.hpp"
#include "formats/site/ownership.hpp"
#include "formats/site/script.hpp"

#include <array>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;
using Do = rules::Step::Do;

const rules::Program& program_of(const Book& book) {
    static const rules::Program none;
    return book.game ? book.game->program : none;
}

std::string list(const std::vector<std::string>& items) { return cat('[', join(items, ","), ']'); }
std::string object(const std::vector<std::string>& members) { return cat('{', join(members, ","), '}'); }

RuleWords plain_words(const Job& job) {
    return {*job.book.game, job.wording, [&job](std::size_t section) { return numeral(job, section); }};
}

} // namespace

std::string site_id(const rules::Program& program, int variable, const FileNames& names) {
    const rules::Variable& own = program.variables[static_cast<std::size_t>(variable)];
    switch (own.kind) {
    case Kind::item: return '+' + names.mark("item", own.key);
    case Kind::codeword: return '#' + names.mark("codeword", own.key);
    case Kind::seen: return '@' + names.mark("seen", own.key);
    case Kind::foe:
    case Kind::scratch: return cat(own.key.empty() ? '^' : '~', variable);
    default: return own.key;
    }
}

GameData::GameData(const Job& job, const FileNames& names, Href href)
    : job_(job), program_(program_of(job.book)), href_(std::move(href)) {
    for (std::size_t i = 0; i < program_.variables.size(); ++i)
        ids_.push_back(json_string(site_id(program_, static_cast<int>(i), names)));
}

void GameData::write(const rules::Amount& amount, std::string& out) const {
    constexpr std::array signs{"",    "",    "dice", "dice!", "table", "neg", "not", "+",  "-",  "*",   "/",
                               "min", "max", "=",    "!=",    "lt",    "le",  "gt",  "ge", "in", "and", "or"};
    if (amount.op == rules::Op::number) return append(out, amount.value);
    if (amount.op == rules::Op::variable) return append(out, id(amount.value));
    append(out, "[\"", signs.at(static_cast<std::size_t>(amount.op)), "\",", amount.value);
    for (const rules::Amount& part : amount.parts) write(part, out += ',');
    out += ']';
}

void GameData::write(const rules::Step& step, bool hides_target, std::string& out) const {
    constexpr std::array verbs{"set", "unless", "jump", "leave", "stand", "ask", "pause", "show", "foe"};
    constexpr std::array kinds{"choice", "offer", "answer"};
    append(out, R"({"do":")", verbs.at(static_cast<std::size_t>(step.what)), '"');
    if (step.rule != rules::none) append(out, R"(,"rule":)", step.rule);
    if (step.what == Do::set) append(out, R"(,"id":)", id(step.variable));
    if (step.what == Do::ask)
        append(out, R"(,"label":)", json_string(program_.labels[static_cast<std::size_t>(step.variable)]));
    if (step.amount != rules::Amount{}) write(step.amount, out += R"(,"amount":)");
    if (step.what == Do::leave && !hides_target)
        append(out, R"(,"page":)", json_string(href_(static_cast<std::size_t>(step.to))));
    if (step.what != Do::leave && step.to != rules::none) append(out, R"(,"to":)", step.to);
    if (step.what == Do::stand) {
        append(out, R"(,"again":)", step.variable, step.usable ? R"(,"usable":true)" : "", R"(,"options":[)");
        for (const rules::Option& option : step.options) {
            if (option.kind == rules::Option::Kind::secret) continue;
            append(out, out.back() == '[' ? "" : ",", R"({"kind":")", kinds.at(static_cast<std::size_t>(option.kind)),
                   R"(","rule":)", option.rule, R"(,"to":)", option.to, R"(,"open":)");
            write(option.open, out);
            out += '}';
        }
        out += ']';
    }
    out += '}';
}

std::string GameData::steps_of(const rules::Code& code) const {
    std::size_t length = code.size(); // secret ways come last
    std::set<std::size_t> answers;
    for (const rules::Step& step : code)
        for (const rules::Option& option : step.options) {
            const auto first = static_cast<std::size_t>(option.to);
            if (option.kind == rules::Option::Kind::secret) length = std::min(length, first);
            if (option.kind == rules::Option::Kind::answer) answers.insert(first);
        }
    std::string out = "[";
    for (std::size_t i = 0; i < length; ++i) write(code[i], answers.contains(i), out += i > 0 ? "," : "");
    return out + ']';
}

/// Also what using those things gives.
void GameData::gather_gains(const rules::Code& code, std::set<int>& gained) const {
    for (const rules::Step& step : code) {
        const Kind kind =
            step.what == Do::set ? program_.variables[static_cast<std::size_t>(step.variable)].kind : Kind::score;
        if ((kind != Kind::item && kind != Kind::codeword) || step.amount == rules::number(0) ||
            !gained.insert(step.variable).second)
            continue;
        for (const rules::Use& use : program_.uses)
            if (use.variable == step.variable) gather_gains(use.code, gained);
    }
}

std::string GameData::names_of(const std::set<int>& variables) const {
    std::vector<std::string> members;
    for (const int variable : variables) {
        const SheetEntry& entry = job_.book.game->entry(variable);
        const std::string use = entry.use.empty() ? "" : plain_text(plain_words(job_).use(entry).value_or(Nodes{}));
        members.push_back(cat(id(variable), ':', list({json_string(entry.general_name()), json_string(use)})));
    }
    return object(members);
}

/// Those that every reader knows of.
std::string GameData::variables() const {
    std::vector<std::string> members;
    for (const auto& [kind, word] : {std::pair(Kind::score, "score"), std::pair(Kind::start, "start"),
                                     std::pair(Kind::talent, "talent"), std::pair(Kind::foe, "foe")})
        for (const int index : program_.variables_of(kind)) {
            const rules::Variable& variable = job_.book.game->variable(index);
            std::string own = cat(R"({"id":)", id(index), R"(,"kind":")", word, R"(","min":)", variable.min,
                                  R"(,"max":)", variable.capped ? id(index + 1) : cat(variable.max));
            if (variable.zero != rules::none)
                append(own, R"(,"zero":)", json_string(href_(static_cast<std::size_t>(variable.zero))));
            members.push_back(own + '}');
        }
    return list(members);
}

/// A reader may add to the sheet what they can name, with or without its article.
std::string GameData::hand_written_names() const {
    std::vector<std::string> members;
    for (const Kind kind : {Kind::item, Kind::codeword})
        for (const int variable : program_.variables_of(kind)) {
            const std::string& name = job_.book.game->entry(variable).name;
            for (const std::string& form : std::set{name, name.substr(name.find(' ') + 1)})
                members.push_back(
                    cat('"', hex(sha256(book_mark(job_.book.settings) + normalise_answer(form, false)).substr(0, 4)),
                        "\":", id(variable)));
        }
    return object(members);
}

std::string GameData::of_book() const {
    std::set<int> known;
    for (const Kind kind : {Kind::score, Kind::talent, Kind::foe})
        for (const int variable : program_.variables_of(kind)) known.insert(variable);
    std::vector<std::string> beginnings;
    for (const rules::Beginning& each : program_.beginnings) {
        known.insert(each.variable);
        write(each.amount, beginnings.emplace_back(cat('[', id(each.variable), ',')));
        append(beginnings.back(), ',', json_string(plain_words(job_).formula(each.amount)), ']');
    }
    std::vector<std::string> uses;
    for (const rules::Use& use : program_.uses) {
        if (known.contains(use.variable)) gather_gains(use.code, known);
        write(use.open,
              uses.emplace_back(cat(R"({"id":)", id(use.variable), R"(,"code":)", steps_of(use.code), R"(,"open":)")));
        uses.back() += '}';
    }
    std::vector<std::string> tables;
    for (const rules::Table& table : program_.tables) {
        std::vector<std::string> rows;
        for (const std::vector<int>& row : table) {
            std::vector<std::string> cells;
            for (const int cell : row) cells.push_back(cat(cell));
            rows.push_back(list(cells));
        }
        tables.push_back(list(rows));
    }
    std::vector<std::string> dice;
    for (const Dice& each : job_.book.settings.dice)
        dice.push_back(list(
            {cat(each.count), cat(each.sides),
             json_string(job_.wording.fill("rule-dice", {{"count", cat(each.count)}, {"sides", cat(each.sides)}}))}));
    return cat(R"({"variables":)", variables(), R"(,"names":)", names_of(known), R"(,"beginnings":)", list(beginnings),
               R"(,"talents":)", program_.talents_chosen, R"(,"uses":)", list(uses), R"(,"tables":)", list(tables),
               R"(,"byName":)", hand_written_names(), R"(,"dice":)", list(dice), R"(,"forms":)", forms_of_matter(job_),
               '}');
}

std::string GameData::of_section(std::size_t index) const {
    const Section& section = job_.book.sections[index];
    std::vector<std::string> members;
    if (job_.book.has_forms) members.push_back(R"("forms":)" + forms_of_section(job_, index));
    if (!job_.book.game) return object(members);
    const rules::Code& code = program_.scenes[index].code;
    std::set<int> gained;
    gather_gains(code, gained);
    std::vector<std::string> labels; // of offers
    for (std::size_t i = 0; i < section.rules.size(); ++i)
        for (const Clause& clause : section.rules[i].clauses)
            if ((clause.verb == Clause::Verb::may || clause.verb == Clause::Verb::may_often) && !clause.text.empty())
                labels.push_back(cat('"', i, "\":", json_string(clause.text)));
    members.push_back(
        cat(R"("code":)", steps_of(code), R"(,"names":)", names_of(gained), R"(,"labels":)", object(labels)));
    return object(members);
}

} // namespace tabook
