#include "formats/site/game_data.hpp"

#include "filter/base/text.hpp"
#include "filter/model/answer.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/rule_words.hpp"
#include "formats/compose/worder.hpp"
#include "formats/site/forms.hpp"
#include "formats/site/ownership.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace tabook {
namespace {

const rules::Program& program_of(const Book& book) {
    static const rules::Program none;
    return book.game ? book.game->program : none;
}

/// Nothing in it can end the script element that it stands in.
std::string embeddable(const nlohmann::ordered_json& json) { return replace_all(json.dump(), "<", "\\u003c"); }

RuleWords plain_words(const Job& job) {
    return {*job.book.game, job.wording, [&job](std::size_t section) { return numeral(job, section); }};
}

} // namespace

std::string site_id(const rules::Program& program, int variable, const FileNames& names) {
    const rules::Variable& own = program.variable(variable);
    const rules::KindTraits& traits = rules::traits_of(own.kind);
    if (traits.passing) return cat(own.key.empty() ? '^' : '~', variable);
    return traits.sigil == 0 ? own.key : traits.sigil + names.mark(traits.word, own.key);
}

GameData::GameData(const Job& job, const FileNames& names, Href href)
    : job_(job), program_(program_of(job.book)), href_(std::move(href)) {
    for (int i = 0; i < rules::count(program_.variables); ++i) ids_.push_back(site_id(program_, i, names));
}

GameData::Json GameData::json_of(const rules::Amount& amount) const {
    constexpr std::array signs{"",    "",    "dice", "dice!", "table", "neg", "not", "+",  "-",  "*",   "/",
                               "min", "max", "=",    "!=",    "lt",    "le",  "gt",  "ge", "in", "and", "or"};
    if (amount.op == rules::Op::number) return amount.value;
    if (amount.op == rules::Op::variable) return id(amount.value);
    Json json = Json::array({signs.at(static_cast<std::size_t>(amount.op)), amount.value});
    for (const rules::Amount& part : amount.parts) json.push_back(json_of(part));
    return json;
}

GameData::Json GameData::json_of(const rules::Step& step, bool hides_target) const {
    Json json;
    // The script takes a missing amount for 0.
    const auto write = [&](const char* verb, const Json& subject, const rules::Amount& amount, int to) {
        json["do"] = verb;
        if (step.rule != rules::none) json["rule"] = step.rule;
        if (!subject.is_null()) json.update(subject);
        if (amount != rules::number(0)) json["amount"] = json_of(amount);
        if (to != rules::none) json["to"] = to;
    };
    step.visit(
        [&](const rules::Set& set) {
            write("set", {{"id", id(set.variable)}}, set.amount, rules::none);
        },
        [&](const rules::Unless& unless) { write("unless", {}, unless.condition, unless.to); },
        [&](const rules::Jump& jump) { write("jump", {}, {}, jump.to); },
        [&](const rules::Leave& leave) {
            write("leave", {}, {}, rules::none);
            if (!hides_target) json["page"] = href_(static_cast<std::size_t>(leave.section));
        },
        [&](const rules::Stand& stand) {
            constexpr std::array kinds{"choice", "offer", "answer"};
            write("stand", {}, {}, stand.onward);
            json["again"] = stand.again;
            if (stand.usable) json["usable"] = true;
            json["options"] = Json::array();
            for (const rules::Option& option : stand.options)
                if (option.kind != rules::Option::Kind::secret)
                    json["options"].push_back({{"kind", kinds.at(static_cast<std::size_t>(option.kind))},
                                               {"rule", option.rule},
                                               {"to", option.to},
                                               {"open", json_of(option.open)}});
        },
        [&](const rules::Ask& ask) {
            write("ask", {{"label", rules::item(program_.labels, ask.label)}}, ask.open, ask.declined);
        },
        [&](const rules::Pause&) { write("pause", {}, {}, rules::none); },
        [&](const rules::Show& show) { write("show", {}, show.condition, rules::none); },
        [&](const rules::NextFoe& foe) { write("foe", {}, {}, foe.index); },
        [&](const rules::EndFight&) { write("foe", {}, {}, rules::none); });
    return json;
}

GameData::Json GameData::steps_of(const rules::Code& code) const {
    int length = rules::count(code); // secret ways come last
    std::set<int> answers;
    for (const rules::Option& option : rules::options_in(code)) {
        if (option.kind == rules::Option::Kind::secret) length = std::min(length, option.to);
        if (option.kind == rules::Option::Kind::answer) answers.insert(option.to);
    }
    Json steps = Json::array();
    for (int at = 0; at < length; ++at) steps.push_back(json_of(rules::item(code, at), answers.contains(at)));
    return steps;
}

/// Also what using those things gives.
void GameData::gather_gains(const rules::Code& code, std::set<int>& gained) const {
    for (const rules::Step& step : code) {
        const auto* set = step.as<rules::Set>();
        if (set == nullptr || !program_.variable(set->variable).is_found() || set->amount == rules::number(0) ||
            gained.contains(set->variable))
            continue;
        gained.insert(set->variable);
        for (const rules::Use& use : program_.uses)
            if (use.variable == set->variable) gather_gains(use.code, gained);
    }
}

GameData::Json GameData::names_of(const std::set<int>& variables) const {
    Json names = Json::object();
    for (const int variable : variables) {
        const SheetEntry& entry = job_.book.game->entry(variable);
        const std::string use = entry.use.empty() ? "" : plain_text(plain_words(job_).use(entry).value_or(Nodes{}));
        names[id(variable)] = Json::array({entry.general_name(), use});
    }
    return names;
}

/// Those that every reader knows of.
GameData::Json GameData::variables() const {
    Json list = Json::array();
    for (const rules::KindTraits& traits : rules::variable_kinds) {
        if (traits.told != rules::Told::at_once) continue;
        for (const int index : program_.variables_of(traits.kind)) {
            const rules::Variable& variable = program_.variable(index);
            Json own{{"id", id(index)}, {"kind", traits.word}, {"min", variable.min}, {"max", variable.max}};
            if (variable.capped) own["max"] = id(rules::start_of(index));
            if (variable.zero != rules::none) own["zero"] = href_(static_cast<std::size_t>(variable.zero));
            list.push_back(std::move(own));
        }
    }
    return list;
}

/// A reader may add to the sheet what they can name, with or without its article.
GameData::Json GameData::hand_written_names() const {
    Json ids = Json::object();
    for (int variable = 0; variable < rules::count(program_.variables); ++variable) {
        if (!program_.variable(variable).is_found()) continue;
        const std::string& name = job_.book.game->entry(variable).name;
        for (const std::string& form : std::set{name, name.substr(name.find(' ') + 1)})
            ids[hex(sha256(book_mark(job_.book.settings) + normalise_answer(form, false)).substr(0, 4))] = id(variable);
    }
    return ids;
}

std::string GameData::of_book() const {
    std::set<int> known;
    for (const rules::KindTraits& traits : rules::variable_kinds)
        if (traits.told == rules::Told::at_once && !traits.keys.empty())
            for (const int variable : program_.variables_of(traits.kind)) known.insert(variable);
    Json beginnings = Json::array();
    for (const rules::Beginning& each : program_.beginnings) {
        known.insert(each.variable);
        beginnings.push_back(
            Json::array({id(each.variable), json_of(each.amount), plain_words(job_).formula(each.amount)}));
    }
    Json uses = Json::array();
    for (const rules::Use& use : program_.uses) {
        if (known.contains(use.variable)) gather_gains(use.code, known);
        uses.push_back({{"id", id(use.variable)}, {"code", steps_of(use.code)}, {"open", json_of(use.open)}});
    }
    Json dice = Json::array();
    for (const Dice& each : job_.book.settings.dice)
        dice.push_back({each.count, each.sides,
                        job_.wording.fill("rule-dice", {{"count", cat(each.count)}, {"sides", cat(each.sides)}})});
    return embeddable({{"variables", variables()},
                       {"names", names_of(known)},
                       {"beginnings", beginnings},
                       {"talents", program_.talents_chosen},
                       {"uses", uses},
                       {"tables", program_.tables},
                       {"byName", hand_written_names()},
                       {"dice", dice},
                       {"forms", forms_of_matter(job_)}});
}

std::string GameData::of_section(std::size_t index) const {
    const Section& section = job_.book.sections[index];
    Json json = Json::object();
    if (job_.book.has_forms) json["forms"] = forms_of_section(job_, index);
    if (!job_.book.game) return embeddable(json);
    const rules::Code& code = program_.scenes[index].code;
    std::set<int> gained;
    gather_gains(code, gained);
    json["code"] = steps_of(code);
    json["names"] = names_of(gained);
    json["labels"] = Json::object(); // of offers
    for (std::size_t i = 0; i < section.rules.size(); ++i)
        for (const Clause& clause : section.rules[i].clauses)
            if (clause.is_offer() && !clause.text.empty()) json["labels"][cat(i)] = clause.text;
    return embeddable(json);
}

} // namespace tabook
