#include "filter/game/sheet.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Kind = rules::Variable::Kind;
using Shape = YamlEntry::Shape;
using Verb = Clause::Verb;

const YamlEntry* find(const YamlEntry& map, std::string_view key) {
    const auto found = std::ranges::find(map.entries, key, &YamlEntry::key);
    return map.shape != Shape::map || found == map.entries.end() ? nullptr : &*found;
}

const std::string& text_of(const YamlEntry& entry) {
    if (entry.shape != Shape::text)
        throw BadRule{entry.place, "this must be plain text", "put it in quotes if it begins with [ or {"};
    return entry.text;
}

int number_of(const YamlEntry& entry) {
    const auto value = parse_integer(text_of(entry));
    if (!value) throw BadRule{entry.place, "this must be a whole number", "write one such as 12"};
    if (*value > limits::rule_number || *value < -limits::rule_number)
        refuse_size(entry.place, cat("a number in a rule may be at most ", limits::rule_number), "use a smaller one");
    return static_cast<int>(*value);
}

void check_keys(const YamlEntry& map, std::string_view known) {
    for (const YamlEntry& entry : map.entries)
        if (map.shape == Shape::map && !among(entry.key, known))
            throw BadRule{entry.key_place, cat(quote(entry.key), " means nothing here"),
                          suggest_among(known).hint(entry.key, cat("the keys are ", replace_all(known, " ", ", "),
                                                                   "; put a rule in quotes if it holds a comma")),
                          respelling(entry.key_place, entry.key, suggest_among(known).nearest(entry.key))};
}

/// Its `was`, or nothing.
std::string first_name_of(const YamlEntry& entry) {
    const YamlEntry* was = find(entry, "was");
    if (was != nullptr && !is_rule_name(text_of(*was)))
        throw BadRule{was->place, cat(quote(was->text), " cannot have been a name in a rule"),
                      "give the first name that rules knew it by, as in was: paddle"};
    return was != nullptr ? was->text : "";
}

/// The members of a map; or of a list of names, or of maps with one key each.
std::vector<YamlEntry> members_of(const YamlEntry* group) {
    std::vector<YamlEntry> members;
    if (group == nullptr) return members;
    if (group->shape == Shape::text && !group->text.empty())
        return {{.key = group->text, .key_place = group->place, .place = group->place}};
    for (const YamlEntry& entry : group->entries) {
        if (group->shape == Shape::map)
            members.push_back(entry);
        else if (entry.shape == Shape::map)
            members.insert(members.end(), entry.entries.begin(), entry.entries.end());
        else
            members.push_back({.key = entry.text, .key_place = entry.place, .place = entry.place});
    }
    return members;
}

class SheetReader {
  public:
    SheetReader(Game& game, GameReading& reading) : game_(game), reading_(reading) {}

    void read(const YamlEntry& sheet) {
        reading_.attempt([&] { check_keys(sheet, "scores items codewords talents rules each-section fight tables"); });
        const auto each = [&](const YamlEntry* group, auto read_one) {
            for (const YamlEntry& member : members_of(group)) reading_.attempt([&] { read_one(member); });
        };
        const YamlEntry* fight = find(sheet, "fight");
        const YamlEntry* talents = find(sheet, "talents");
        each(find(sheet, "scores"), [&](const YamlEntry& score) { declare_score(score); });
        each(find(sheet, "items"), [&](const YamlEntry& item) { declare(item, Kind::item); });
        each(find(sheet, "codewords"), [&](const YamlEntry& word) { declare(word, Kind::codeword); });
        each(talents != nullptr ? find(*talents, "from") : nullptr,
             [&](const YamlEntry& talent) { declare(talent, Kind::talent); });
        each(fight != nullptr ? find(*fight, "foe") : nullptr,
             [&](const YamlEntry& score) { declare(score, Kind::foe); });
        each(find(sheet, "tables"), [&](const YamlEntry& table) { declare_table(table); });
        each(find(sheet, "rules"),
             [&](const YamlEntry& rule) { reading_.names.declare_rule({.key = rule.key, .place = rule.key_place}); });

        // Only now is every name known.
        each(find(sheet, "rules"), [&](const YamlEntry& rule) { read_named(rule); });
        for (const auto& [variable, entry] : declared_)
            reading_.attempt([&, &entry = entry, variable = variable] { read_details(variable, entry); });
        if (const YamlEntry* rules = find(sheet, "each-section")) game_.each_section = read_list(*rules);
        if (talents != nullptr) reading_.attempt([&] { read_choice(*talents); });
        if (fight != nullptr) reading_.attempt([&] { read_fight(*fight); });
        check_calls();
    }

  private:
    static SheetEntry naming(const YamlEntry& entry, Kind kind) {
        SheetEntry made{.name = replace_all(entry.key, "_", " "), .place = entry.key_place};
        const YamlEntry* name = entry.shape == Shape::map ? find(entry, "name") : &entry;
        if (name != nullptr && name->shape == Shape::list) {
            if (name->entries.size() != 2)
                throw BadRule{name->place, "a list of names must have two",
                              "give one and many, as in [gold piece, gold pieces]"};
            made.name = text_of(name->entries[0]);
            made.plural = text_of(name->entries[1]);
        } else if (name != nullptr && !text_of(*name).empty()) {
            made.name = name->text;
        }
        if (kind == Kind::codeword) made.name = upper_case(made.name);
        if (const YamlEntry* say = find(entry, "say")) made.say = text_of(*say);
        return made;
    }

    void declare(const YamlEntry& entry, Kind kind) {
        const std::string owner = kind == Kind::foe ? "foe." : "";
        rules::Variable variable{kind, owner + entry.key, 0, rules::traits_of(kind).mark ? 1 : rules::largest_value};
        if (const std::string was = first_name_of(entry); !was.empty()) variable.was = owner + was;
        declared_.emplace_back(reading_.names.declare(variable, naming(entry, kind)), entry);
        check_keys(entry, rules::traits_of(kind).keys);
    }

    void declare_score(const YamlEntry& entry) {
        rules::Variable score{Kind::score, entry.key, 0};
        reading_.attempt([&] {
            const YamlEntry* max = find(entry, "max");
            if (const YamlEntry* min = find(entry, "min")) score.min = number_of(*min);
            score.capped = max != nullptr && max->text == "start";
            if (max != nullptr && !score.capped && max->text != "none")
                score.max = std::max(number_of(*max), score.min);
            if (max != nullptr && parse_integer(max->text) && score.max != number_of(*max))
                throw BadRule{max->place, "this is below the score's min", "raise it"};
            if (entry.shape == Shape::text && parse_integer(entry.text))
                throw BadRule{entry.place, "this would be the score's name",
                              cat("write ", entry.key, ": {start: ", entry.text, "}")};
        });
        if (const YamlEntry* zero = find(entry, "zero"))
            if (const auto section =
                    reading_.targets.section(zero->text, zero->place, Problem::dead_link, reading_.diagnostics))
                score.zero = static_cast<int>(*section);
        score.was = first_name_of(entry);
        const SheetEntry names = naming(entry, Kind::score);
        declared_.emplace_back(reading_.names.declare(score, names), entry);
        reading_.names.declare({.kind = Kind::start,
                                .key = entry.key + ".start",
                                .min = score.min,
                                .max = score.max,
                                .was = score.was.empty() ? "" : score.was + ".start"},
                               names);
        check_keys(entry, rules::traits_of(Kind::score).keys);
    }

    void declare_table(const YamlEntry& entry) {
        const auto row_of = [](const YamlEntry& row) {
            if (row.shape != Shape::list || row.entries.empty())
                throw BadRule{row.place, "a table is a list of numbers, or of rows of them",
                              "write it as in [[0, 1], [1, 2]]"};
            std::vector<int> numbers;
            for (const YamlEntry& cell : row.entries) numbers.push_back(number_of(cell));
            return numbers;
        };
        rules::Table table;
        if (entry.entries.empty() || entry.entries[0].shape == Shape::text) table.push_back(row_of(entry));
        for (const YamlEntry& row : table.empty() ? entry.entries : std::vector<YamlEntry>{}) {
            table.push_back(row_of(row));
            if (table.back().size() != table[0].size())
                throw BadRule{row.place, "this row is not as long as the first",
                              "give every row the same count of numbers"};
        }
        reading_.names.declare_table(entry.key, entry.key_place, std::move(table));
    }

    WrittenRules read_list(const YamlEntry& entry) {
        WrittenRules list;
        for (const YamlEntry& each : entry.shape == Shape::list ? entry.entries : std::vector{entry})
            reading_.attempt([&] {
                list.push_back(reading_.rule(text_of(each), each.place));
                check_else(list.back(), list.size() > 1 && list[list.size() - 2].has(Verb::when));
                forbid(list.back(), Verb::must, "`must` belongs on a choice",
                       "remove it; the sheet's rules are compulsory anyway");
            });
        return list;
    }

    void read_named(const YamlEntry& entry) {
        check_keys(entry, "say do");
        const auto index = reading_.names.rule(entry.key);
        const YamlEntry* steps = entry.shape == Shape::map ? find(entry, "do") : &entry;
        if (steps == nullptr) throw BadRule{entry.key_place, "this rule does nothing", "add do: with its steps"};
        if (!index) return;
        game_.named[*index].steps = read_list(*steps);
        if (const YamlEntry* say = find(entry, "say")) game_.named[*index].say = text_of(*say);
    }

    void read_details(int variable, const YamlEntry& entry) {
        const YamlEntry* start = find(entry, "start");
        if (game_.variable(variable).kind == Kind::score) {
            rules::Amount amount =
                start != nullptr ? parse_amount(text_of(*start), start->place, reading_.names) : rules::number(0);
            rules::each_variable(amount, [&](int read) {
                if (read >= variable || read <= Game::first)
                    throw BadRule{start->place,
                                  cat(quote(game_.variable(read).key), " has no value yet when this score is rolled"),
                                  "a start may use only the scores above it"};
            });
            game_.program.beginnings.push_back({variable, std::move(amount)});
        } else if (start != nullptr && !among(ascii_lower(text_of(*start)), "false no 0")) {
            if (!among(ascii_lower(start->text), "true yes 1"))
                throw BadRule{start->place, "an item is held or not",
                              "write start: true; what is counted belongs among the scores"};
            game_.program.beginnings.push_back({variable, rules::number(1)});
        }
        if (const YamlEntry* use = find(entry, "use")) {
            WrittenRules list = read_list(*use);
            game_.entries[static_cast<std::size_t>(variable)].use = std::move(list);
        }
    }

    void read_choice(const YamlEntry& talents) {
        check_keys(talents, "choose from");
        const auto count = static_cast<int>(game_.program.variables_of(Kind::talent).size());
        const YamlEntry* choose = find(talents, "choose");
        game_.program.talents_chosen = choose != nullptr ? number_of(*choose) : 1;
        if (game_.program.talents_chosen < 0 || game_.program.talents_chosen > count)
            throw BadRule{choose != nullptr ? choose->place : talents.key_place,
                          cat("there are ", count_of(static_cast<std::size_t>(count), "talent"), " to choose from"),
                          "write them as in talents: {choose: 1, from: [climbing, haggling]}"};
    }

    void read_fight(const YamlEntry& fight) {
        check_keys(fight, "foe round");
        if (find(fight, "round") == nullptr || game_.program.variables_of(Kind::foe).empty())
            throw BadRule{fight.key_place, "a fight needs `foe` and `round`",
                          "give a foe's scores as in foe: {skill: SKILL}, and the rules of a round as a list"};
        game_.round = read_list(*find(fight, "round"));
    }

    void check_calls() {
        for (std::size_t i = 0; i < game_.named.size(); ++i)
            check_all(game_.named[i].steps, [&](const Clause& clause) {
                if (clause.verb == Verb::call && clause.target == i)
                    throw BadRule{clause.place, cat("the rule ", quote(game_.named[i].key), " calls itself"),
                                  "a rule cannot loop; for what a reader may repeat, use `may often`"};
            });
        const auto no_first = [](const Clause& clause) {
            if (rules::reads(clause.amount, Game::first))
                throw BadRule{clause.place, "`first` belongs to one section, which prints a tick box for it",
                              "use it in a section's own rule"};
        };
        check_all(game_.each_section, no_first);
        check_all(game_.round, no_first);
        for (const SheetEntry& entry : game_.entries)
            check_all(entry.use, [&](const Clause& clause) {
                no_first(clause);
                if (clause.is_offer())
                    throw BadRule{clause.place, "a use is the reader's choice already", "remove the `may`"};
            });
    }

    void check_all(const WrittenRules& list, const std::function<void(const Clause&)>& check) {
        reading_.attempt([&] {
            for (const WrittenRule& rule : list) game_.each_clause(rule, check);
        });
    }

    Game& game_;
    GameReading& reading_;
    std::vector<std::pair<int, YamlEntry>> declared_;
};

} // namespace

void read_sheet(const YamlEntry& sheet, Game& game, GameReading& reading) { SheetReader(game, reading).read(sheet); }

} // namespace tabook::draft
