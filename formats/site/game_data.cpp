#include "formats/site/game_data.hpp"

#include "filter/base/text.hpp"
#include "filter/model/answer.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/worder.hpp"
#include "formats/site/forms.hpp"
#include "formats/site/hero_data.hpp"
#include "formats/site/ownership.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook {
namespace {

using Kind = rules::Variable::Kind;

const rules::Program& program_of(const Book& book) {
    static const rules::Program none;
    return book.game ? book.game->program : none;
}

/// Nothing in it can end the script element that it stands in.
std::string embeddable(const nlohmann::ordered_json& json) { return replace_all(json.dump(), "<", "\\u003c"); }

std::vector<std::string> site_ids(const rules::Program& program, const FileNames& names) {
    std::vector<std::string> ids;
    ids.reserve(program.variables.size());
    for (int i = 0; i < rules::count(program.variables); ++i) ids.push_back(site_id(program, i, names));
    return ids;
}

} // namespace

std::string site_id(const rules::Program& program, int variable, const Marks& names) {
    const rules::Variable& own = program.variable(variable);
    const rules::KindTraits& traits = rules::traits_of(own.kind);
    if (traits.passing && (own.key.empty() || variable <= Game::first))
        return cat(own.key.empty() ? '^' : '~', variable);
    // A save holds a foe's scores too, which must not shift when the sheet gains an entry.
    if (traits.passing) return '~' + names.mark(traits.word, own.first_key());
    return traits.sigil == 0 ? own.first_key() : traits.sigil + names.mark(traits.word, own.first_key());
}

GameData::GameData(const Job& job, const FileNames& names, const SitePlan& plan, Href href)
    : job_(job), program_(program_of(job.book)), names_(names), plan_(plan), href_(std::move(href)),
      ids_(site_ids(program_, names)),
      disclosure_(job.book, plan.open_sections(), std::bind_front(&GameData::mark_of, this)) {
    for (int table = 0; table < rules::count(program_.tables); ++table) tables_[table_mark(table)] = table;
    Json read = Json::object();
    for (std::size_t i = 0; !tables_.empty() && i < job.book.sections.size(); ++i)
        if (disclosure_.is_open(i)) gather_tables(steps_of(program_.scenes[i].code), read);
    for (const auto& table : read.items()) open_tables_.insert(table.key());
}

std::string GameData::table_mark(int table) const {
    // Not by its name, which may change: a table has no `was`.
    return names_.mark("table", Json(rules::item(program_.tables, table)).dump());
}

void GameData::gather_tables(const Json& json, Json& tables) const {
    if (json.is_array() && json.size() > 2 && json[0] == "table")
        tables[json[1].get<std::string>()] = rules::item(program_.tables, tables_.at(json[1].get<std::string>()));
    if (json.is_structured())
        for (const Json& part : json) gather_tables(part, tables);
}

/// Also what using those things gives.
void GameData::gather_gains(const rules::Step& step, std::set<int>& gained) const {
    const auto* set = step.as<rules::Set>();
    if (set == nullptr || !program_.variable(set->variable).is_found() || set->amount == rules::number(0) ||
        gained.contains(set->variable))
        return;
    gained.insert(set->variable);
    for (const rules::Use& use : program_.uses)
        if (use.variable == set->variable) gather_gains(use.code, gained);
}

void GameData::gather_gains(const rules::Code& code, std::set<int>& gained) const {
    for (int at = 0; at < rules::count(code); ++at)
        if (!disclosure_.withheld_in(code).contains(at)) gather_gains(rules::item(code, at), gained);
}

GameData::Json GameData::names_of(const std::set<int>& variables, bool in_the_open) const {
    Json names = Json::object();
    for (const int variable : variables) {
        const SheetEntry& entry = job_.book.game->entry(variable);
        const bool tells_use = !entry.use.empty() && (!in_the_open || disclosure_.shows(variable));
        const std::string use = tells_use ? plain_text(unlinked_words(job_).use(entry).value_or(Nodes{})) : "";
        names[id(variable)] = Json::array({entry.general_name(), use});
    }
    return names;
}

GameData::Json GameData::variables(const std::set<int>& which) const {
    Json list = Json::array();
    for (const rules::KindTraits& traits : rules::variable_kinds)
        for (const int index : which) {
            const rules::Variable& variable = program_.variable(index);
            if (variable.kind != traits.kind) continue;
            Json own{{"id", id(index)}, {"kind", traits.word}, {"min", variable.min}, {"max", variable.max}};
            if (!job_.book.game->entry(index).listed) own["unlisted"] = true;
            if (variable.capped) own["max"] = id(rules::start_of(index));
            if (variable.zero != rules::none && disclosure_.shows_zero(index))
                own["zero"] = href_(static_cast<std::size_t>(variable.zero));
            list.push_back(std::move(own));
        }
    return list;
}

/// A reader may add to the sheet what they can name, with or without its article.
GameData::Json GameData::hand_written_names(const std::set<int>& variables) const {
    Json ids = Json::object();
    for (const int variable : variables) {
        if (!program_.variable(variable).is_found()) continue;
        const std::string& name = job_.book.game->entry(variable).name;
        for (const std::string& form : std::set{name, name.substr(name.find(' ') + 1)})
            ids[hex(sha256(book_mark(job_.book.settings) + normalise_answer(form, false)).substr(0, 4))] = id(variable);
    }
    return ids;
}

GameData::Json GameData::parcel_of(std::size_t section) const {
    if (disclosure_.is_open(section)) return {};
    const Parcel parcel = disclosure_.parcel_of(section);
    Json json = Json::object();
    std::set<int> named;
    for (const int variable : parcel.variables) {
        const rules::Variable& own = program_.variable(variable);
        if (own.zero != rules::none && !disclosure_.shows_zero(variable))
            json["zeros"][id(variable)] = href_(static_cast<std::size_t>(own.zero));
        if (disclosure_.shows(variable) || rules::traits_of(own.kind).keys.empty()) continue;
        named.insert(variable);
        const auto use = std::ranges::find(program_.uses, variable, &rules::Use::variable);
        json["uses"][id(variable)] = use == program_.uses.end() ? Json() : json_of(*use);
        if (use != program_.uses.end()) gather_gains(use->code, named);
    }
    for (const auto& [mark, step] : parcel.steps) {
        json["steps"][mark] = content_of(*step);
        gather_gains(*step, named);
    }
    Json tables = Json::object();
    gather_tables(json, tables);
    json["tables"] = std::move(tables);
    json["names"] = names_of(named, false);
    json["byName"] = hand_written_names(named);
    json["gear"] = gear_of(named);
    json["forms"] = forms_of_matter(job_, [&](const Target& target) {
        const Matter& matter = job_.book.matter[target.index];
        const bool leads_there = job_.book.is_back(matter)
                                     ? is_ending(job_.book, job_.book.sections[section], Edition::site)
                                     : matter.before == section;
        return leads_there && plan_.is_sealed(target);
    });
    for (auto part = json.begin(); part != json.end();) part = part->empty() ? json.erase(part) : std::next(part);
    return json;
}

std::string GameData::of_book() const {
    std::set<int> listed; // on every sheet
    std::set<int> known;  // by name
    std::set<int> shown;
    for (int i = 0; i < rules::count(program_.variables); ++i) {
        const rules::KindTraits& traits = rules::traits_of(program_.variable(i).kind);
        if (traits.kind == Kind::foe && !disclosure_.shows_foes()) continue;
        if (traits.told == rules::Told::at_once) listed.insert(i);
        if (traits.told == rules::Told::at_once && !traits.keys.empty()) known.insert(i);
        if (disclosure_.shows(i) && !traits.keys.empty()) shown.insert(i);
    }
    Json beginnings = Json::array();
    for (const rules::Beginning& each : program_.beginnings) {
        known.insert(each.variable);
        beginnings.push_back(
            Json::array({id(each.variable), json_of(each.amount), unlinked_words(job_).formula(each.amount)}));
    }
    Json uses = Json::array();
    // What is carried comes with its name, but using it may give something that only this book has.
    for (const rules::Use& use : program_.uses)
        if (std::ranges::count(program_.carried, use.variable) > 0) known.insert(use.variable);
    for (const rules::Use& use : program_.uses) {
        if (!disclosure_.shows(use.variable)) continue;
        if (known.contains(use.variable)) gather_gains(use.code, known);
        uses.push_back(json_of(use));
    }
    Json tables = Json::object();
    for (const std::string& mark : open_tables_) tables[mark] = rules::item(program_.tables, tables_.at(mark));
    gather_tables(beginnings, tables);
    gather_tables(uses, tables);
    gather_tables(kinds(), tables);
    std::set<std::string> findable;
    for (int variable = 0; variable < rules::count(program_.variables); ++variable)
        if (program_.variable(variable).is_found()) findable.insert(id(variable));
    Json dice = Json::array();
    for (const Dice& each : job_.book.settings.dice)
        dice.push_back({each.count, each.sides,
                        job_.wording.fill("rule-dice", {{"count", cat(each.count)}, {"sides", cat(each.sides)}})});
    return embeddable({{"variables", variables(listed)},
                       {"names", names_of(known, true)},
                       {"beginnings", beginnings},
                       {"talents", talents_of(job_, ids_)},
                       {"points", points_of(program_, ids_)},
                       {"follows", predecessors_of(job_.book, ids_)},
                       {"title", job_.book.settings.title},
                       {"kinds", kinds()},
                       {"gear", gear_of(shown)},
                       {"uses", uses},
                       {"tables", tables},
                       {"byName", hand_written_names(shown)},
                       {"findable", findable},
                       {"dice", dice},
                       {"forms", forms_of_matter(job_, [&](const Target& matter) { return !plan_.is_sealed(matter); })},
                       {"parcels", parcels()}});
}

GameData::Json GameData::kinds() const {
    Json list = Json::array();
    for (int kind = 0; kind < rules::count(program_.kinds); ++kind) {
        list.push_back({{"name", job_.book.game->kind(kind).name}});
        if (const auto& limit = rules::item(program_.kinds, kind).limit) list.back()["limit"] = json_of(*limit);
    }
    return list;
}

GameData::Json GameData::gear_of(const std::set<int>& variables) const {
    Json gear = Json::object();
    for (const int variable : variables)
        if (const SheetEntry& entry = job_.book.game->entry(variable); !entry.kinds.empty()) {
            Json& own = gear[id(variable)] = Json::array({entry.size, entry.bonus});
            for (const int kind : entry.kinds) own.push_back(kind);
        }
    return gear;
}

/// Null if there are none.
GameData::Json GameData::parcels() const {
    std::string all;
    for (std::size_t i = 0; i < job_.book.sections.size(); ++i)
        if (const Json parcel = parcel_of(i); !parcel.empty()) all += parcel.dump();
    if (all.empty()) return {};
    std::set<std::string> ids;
    for (int i = 0; i < rules::count(program_.variables); ++i)
        if (!disclosure_.shows(i) && !rules::traits_of(program_.variable(i).kind).keys.empty()) ids.insert(id(i));
    return {{"edition", names_.mark("parcels", all)}, {"sealed", ids}};
}

bool GameData::notes(const rules::Code& code, int noted) const {
    for (int at = 0; at < rules::count(code); ++at)
        if (const auto* set = rules::item(code, at).as<rules::Set>();
            set != nullptr && set->variable == noted && !set->quiet && !disclosure_.withheld_in(code).contains(at))
            return true;
    return false;
}

std::string GameData::of_section(std::size_t index) const {
    const Section& section = job_.book.sections[index];
    Json json = Json::object();
    if (job_.book.has_forms) json["forms"] = forms_of_section(job_, index);
    if (Json parcel = parcel_of(index); !parcel.empty()) json["parcel"] = std::move(parcel);
    if (!job_.book.game) return embeddable(json);
    const rules::Code& code = program_.scenes[index].code;
    std::set<int> gained;
    gather_gains(code, gained);
    json["code"] = steps_of(code);
    if (!disclosure_.shows_foes() && std::ranges::any_of(code, &rules::Step::is<rules::NextFoe>)) {
        const std::vector<int> scores = program_.variables_of(Kind::foe);
        json["variables"] = variables({scores.begin(), scores.end()});
        gained.insert(scores.begin(), scores.end());
    }
    json["names"] = names_of(gained, false);
    for (const Notable& notable : job_.book.game->notables)
        if (notes(code, notable.variable))
            json["names"][id(notable.variable)] = Json::array({label_of(job_, notable.section)});
    Json tables = Json::object();
    gather_tables(json["code"], tables);
    for (const std::string& mark : open_tables_) tables.erase(mark);
    if (!tables.empty()) json["tables"] = std::move(tables);
    json["labels"] = Json::object(); // of offers
    for (std::size_t i = 0; i < section.rules.size(); ++i)
        for (const Clause& clause : section.rules[i].clauses)
            if (clause.is_offer() && !clause.text.empty()) json["labels"][cat(i)] = clause.text;
    for (std::size_t i = 0; i < section.rules.size(); ++i)
        if (const SectionRule& rule = section.rules[i]; rule.form == SectionRule::Form::price)
            json["prices"][cat(i)] = {{"ware", id(rule.ware)},
                                      {"paid", id(rule.clauses[1].variable)},
                                      {"gained", id(rule.clauses[2].variable)}};
    return embeddable(json);
}

} // namespace tabook
