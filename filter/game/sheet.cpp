#include "filter/game/sheet.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/amount_parser.hpp"
#include "filter/game/sheet_hero.hpp"
#include "filter/game/sheet_kinds.hpp"
#include "filter/game/sheet_values.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Kind = rules::Variable::Kind;
using Shape = YamlEntry::Shape;
using Verb = Clause::Verb;

/// Its `was`, or nothing.
std::string first_name_of(const YamlEntry& entry) {
    const YamlEntry* was = find(entry, "was");
    if (was != nullptr && !is_rule_name(text_of(*was)))
        throw BadRule{was->place, cat(quote(was->text), " cannot have been a name in a rule"),
                      "give the first name that rules knew it by, as in was: paddle"};
    return was != nullptr ? was->text : "";
}

class SheetReader {
  public:
    explicit SheetReader(GameReading& reading) : game_(reading.game), reading_(reading) {}

    void read(const YamlEntry& sheet, bool in_series) {
        reading_.attempt(
            [&] { check_keys(sheet, "scores items codewords talents points kinds rules each-section fight tables"); });
        declare_all(sheet, in_series);
        gather_kinds(declared_, reading_);
        each(find(sheet, "rules"), [&](const YamlEntry& rule) { read_named(rule); });
        for (const auto& [variable, entry] : declared_)
            reading_.attempt([&, &entry = entry, variable = variable] { read_details(variable, entry); });
        if (const YamlEntry* rules = find(sheet, "each-section")) game_.each_section = reading_.rules(*rules);
        if (const YamlEntry* talents = find(sheet, "talents")) read_talents(*talents, declared_, reading_);
        if (const YamlEntry* points = find(sheet, "points")) reading_.attempt([&] { read_points(*points, reading_); });
        if (const YamlEntry* fight = find(sheet, "fight")) reading_.attempt([&] { read_fight(*fight); });
        each(find(sheet, "kinds"), [&](const YamlEntry& kind) { read_limit(kind, reading_); });
        check_calls();
    }

  private:
    void each(const YamlEntry* group, const std::function<void(const YamlEntry&)>& read_one) {
        for (const YamlEntry& member : members_of(group)) reading_.attempt([&] { read_one(member); });
    }

    /// Every name must be known before any rule is read.
    void declare_all(const YamlEntry& sheet, bool in_series) {
        const YamlEntry* fight = find(sheet, "fight");
        const YamlEntry* talents = find(sheet, "talents");
        if (in_series && !declares(sheet, "veteran"))
            game_.program.carried.push_back(reading_.names.add_own({Kind::veteran, "veteran", 0, 1}, true));
        each(find(sheet, "scores"), [&](const YamlEntry& score) { declare_score(score); });
        each(find(sheet, "items"), [&](const YamlEntry& item) { declare(item, Kind::item); });
        each(find(sheet, "codewords"), [&](const YamlEntry& word) { declare(word, Kind::codeword); });
        if (talents != nullptr)
            for (const YamlEntry& group : items_of(*talents))
                each(find(group, "from"), [&](const YamlEntry& talent) { declare(talent, Kind::talent); });
        each(fight != nullptr ? find(*fight, "foe") : nullptr,
             [&](const YamlEntry& score) { declare(score, Kind::foe); });
        each(fight != nullptr ? find(*fight, "terms") : nullptr, [&](const YamlEntry& term) { declare_term(term); });
        each(find(sheet, "kinds"), [&](const YamlEntry& kind) { declare_kind(kind, reading_); });
        each(find(sheet, "tables"), [&](const YamlEntry& table) { declare_table(table); });
        each(find(sheet, "rules"), [&](const YamlEntry& rule) { declare_rule(rule); });
    }

    static bool declares(const YamlEntry& entry, std::string_view key) {
        return std::ranges::any_of(entry.entries, [&](const YamlEntry& inner) {
            return inner.key == key || (entry.shape == Shape::list && inner.text == key) || declares(inner, key);
        });
    }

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

    void declare_term(const YamlEntry& entry) {
        const int term =
            reading_.names.declare({Kind::term, "foe." + entry.key}, {.name = entry.key, .place = entry.key_place});
        game_.terms.push_back({term});
        if (entry.shape != Shape::text || !entry.text.empty())
            game_.terms.back().amount = rules::number(number_of(entry));
    }

    void declare_rule(const YamlEntry& entry) {
        reading_.names.declare_rule({.key = entry.key, .place = entry.key_place});
        NamedRule& rule = game_.named.back();
        if (const YamlEntry* say = find(entry, "say")) rule.say = text_of(*say);
        const YamlEntry* with = find(entry, "with");
        if (with == nullptr) return;
        if (items_of(*with).size() > limits::parameters)
            refuse_size(with->place, cat("a rule may have at most ", count_of(limits::parameters, "parameter")),
                        "split it");
        for (const YamlEntry& name : items_of(*with)) {
            if (!is_rule_name(text_of(name)) || std::ranges::count(rule.parameters, name.text) > 0)
                reading_.diagnostics.add(Problem::bad_rule, name.place,
                                         cat(quote(name.text), " cannot be a parameter here"),
                                         "give each a name of its own in lower case, as in with: [ability, level]");
            rule.parameters.push_back(name.text);
        }
        if (const YamlEntry* steps = find(entry, "do")) reading_.add_pattern(game_.named.size() - 1, *steps);
        if (const YamlEntry* say = find(entry, "say")) check_slots(*say, rule.parameters);
    }

    static void check_slots(const YamlEntry& say, const std::vector<std::string>& parameters) {
        const auto parts = split(say.text, '{');
        for (const std::string_view part : std::span(parts).subspan(1))
            if (const std::string slot(part.substr(0, part.find('}'))); std::ranges::count(parameters, slot) == 0)
                throw BadRule{say.place, cat("the rule has no parameter ", quote(slot)),
                              Suggester(parameters).hint(slot, "add it to `with`")};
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
        const bool is_one_row = entry.entries.empty() || entry.entries[0].shape == Shape::text;
        for (const YamlEntry& row : is_one_row ? std::span(&entry, 1) : std::span(entry.entries)) {
            table.push_back(row_of(row));
            if (table.back().size() != table[0].size())
                throw BadRule{row.place, "this row is not as long as the first",
                              "give every row the same count of numbers"};
        }
        reading_.names.declare_table(entry.key, entry.key_place, std::move(table));
    }

    void read_named(const YamlEntry& entry) {
        check_keys(entry, "say do with");
        const auto index = reading_.names.rule(entry.key);
        const YamlEntry* steps = entry.shape == Shape::map ? find(entry, "do") : &entry;
        if (steps == nullptr) throw BadRule{entry.key_place, "this rule does nothing", "add do: with its steps"};
        if (!index) return;
        if (find(entry, "with") != nullptr) return reading_.check_pattern(*index);
        WrittenRules list = reading_.rules(*steps);
        game_.named[*index].steps = std::move(list);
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
            if (const YamlEntry* listed = find(entry, "listed")) read_listed(*listed, game_.program.beginnings.back());
        } else if (start != nullptr && truth_of(*start) != false) {
            if (!truth_of(*start))
                throw BadRule{start->place, "an item is held or not",
                              "write start: true; what is counted belongs among the scores"};
            game_.program.beginnings.push_back({variable, rules::number(1)});
        }
        if (const YamlEntry* use = find(entry, "use")) {
            WrittenRules list = reading_.rules(*use);
            game_.entries[static_cast<std::size_t>(variable)].use = std::move(list);
        }
    }

    void read_listed(const YamlEntry& listed, const rules::Beginning& score) {
        const auto truth = truth_of(listed);
        if (!truth) throw BadRule{listed.place, "a score is listed or not", "write listed: false"};
        if (!*truth && (score.amount != rules::number(0) || game_.variable(score.variable).min > 0))
            throw BadRule{listed.place, "a score that is not listed must start at 0, as no reader is told of it",
                          "remove its `start`, and let a rule give it"};
        rules::item(game_.entries, score.variable).listed = *truth;
    }

    void read_fight(const YamlEntry& fight) {
        check_keys(fight, "foe round terms flee");
        if (find(fight, "round") == nullptr || game_.program.variables_of(Kind::foe).empty())
            throw BadRule{fight.key_place, "a fight needs `foe` and `round`",
                          "give a foe's scores as in foe: {skill: SKILL}, and the rules of a round as a list"};
        game_.round = reading_.rules(*find(fight, "round"));
        if (const YamlEntry* flee = find(fight, "flee")) game_.flee = reading_.rules(*flee);
    }

    void check_calls() {
        for (std::size_t i = 0; i < game_.named.size(); ++i)
            check_all(game_.named[i].steps, [&](const Clause& clause) {
                if (clause.verb == Verb::call && clause.target == i) throw calls_itself(game_.named[i], clause.place);
            });
        const auto no_first = [](const Clause& clause) {
            if (rules::reads(clause.amount, Game::first))
                throw BadRule{clause.place, "`first` belongs to one section, which prints a tick box for it",
                              "use it in a section's own rule"};
        };
        check_all(game_.each_section, no_first);
        check_all(game_.round, no_first);
        const auto stays = [&](const Clause& clause) {
            no_first(clause);
            if (clause.verb == Verb::go || clause.verb == Verb::go_back)
                throw BadRule{clause.place, "neither `flee` nor a talent's `do` can send the reader anywhere",
                              "note a codeword here, and let a section ask for it"};
        };
        check_all(game_.flee, stays);
        for (const SheetEntry& entry : game_.entries) check_all(entry.gift, stays);
        for (const SheetEntry& entry : game_.entries)
            check_all(entry.use, [&](const Clause& clause) {
                no_first(clause);
                if (clause.kind != rules::none && clause.verb != Verb::lose_all)
                    throw BadRule{clause.place, "a use cannot ask the reader which thing to give up",
                                  "name the thing, or write `lose all`"};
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
    Declared declared_;
};

} // namespace

void read_sheet(const YamlEntry& sheet, bool in_series, GameReading& reading) {
    SheetReader(reading).read(sheet, in_series);
}

} // namespace tabook::draft
