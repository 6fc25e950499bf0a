#include "filter/game/names.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::draft {

using Kind = rules::Variable::Kind;

namespace {

Mention::Kind mention_of(const rules::Variable& variable) {
    return variable.kind == Kind::term ? Mention::Kind::term : Mention::Kind::entry;
}

} // namespace

GameNames::GameNames(Game& game, NameIndex& mentions, const Sources& sources)
    : game_(game), mentions_(mentions), sources_(sources) {
    for (const char* key : {"roll", "round", "first"}) add({Kind::scratch, key}, {key});
}

int GameNames::add(rules::Variable variable, SheetEntry entry) {
    // Only what the author names counts: the sheet's entries, and apart from them the names of `let`.
    std::size_t& named = variable.kind == Kind::scratch ? scratch_names_ : sheet_names_;
    if (variable.kind != Kind::start && rules::count(game_.entries) > Game::first) ++named;
    if (named > limits::sheet_names)
        refuse_size(entry.place, cat("the rules have more than ", count_of(limits::sheet_names, "name")),
                    "split the book");
    const auto index = static_cast<int>(game_.entries.size());
    variables_.emplace(variable.key, index);
    game_.program.variables.push_back(std::move(variable));
    game_.entries.push_back(std::move(entry));
    return index;
}

void GameNames::claim(const std::string& key, Place place) {
    const std::string own = without_foe_prefix(key);
    if (!is_rule_name(own))
        throw BadRule{place, cat(quote(own), " cannot be a name in a rule"),
                      "use lower-case letters, digits and _, and no word that rules have a use for; `name:` gives what "
                      "readers see"};
    if (claimed_.contains(key))
        throw BadRule{place, cat("the sheet has ", quote(key), " twice"), "give one of them another name"};
    claimed_.insert(key);
}

void GameNames::note(Mention::Kind kind, const std::string& key, Place written, bool defines) {
    const std::string name = key.ends_with(".start") ? key.substr(0, key.rfind('.')) : key;
    mentions_.add({kind, name, sources_.find_word(written, without_foe_prefix(name)), defines});
}

int GameNames::declare(rules::Variable variable, SheetEntry entry) {
    if (variable.kind != Kind::start) {
        claim(variable.key, entry.place);
        note(mention_of(variable), variable.key, entry.place, true);
    }
    for (const rules::Variable& other : game_.program.variables)
        if (other.first_key() == variable.first_key() && other.key != variable.key)
            throw BadRule{entry.place,
                          cat("the name ", quote(other.first_key()), " is taken, as it is the first name of ",
                              quote(other.was.empty() ? variable.key : other.key)),
                          "readers' saves still know that one by it; choose another name"};
    return add(std::move(variable), std::move(entry));
}

void GameNames::declare_table(const std::string& key, Place place, rules::Table table) {
    claim(key, place);
    note(Mention::Kind::table, key, place, true);
    game_.table_keys.push_back(key);
    game_.program.tables.push_back(std::move(table));
}

void GameNames::declare_rule(NamedRule rule) {
    claim(rule.key, rule.place);
    note(Mention::Kind::rule, rule.key, rule.place, true);
    rules_.emplace(rule.key, game_.named.size());
    game_.named.push_back(std::move(rule));
}

void GameNames::declare_kind(const std::string& key, KindEntry entry) {
    if (game_.kinds.size() == limits::kinds)
        refuse_size(entry.place, cat("the sheet has more than ", count_of(limits::kinds, "kind")), "join some of them");
    claim(key, entry.place);
    note(Mention::Kind::kind, key, entry.place, true);
    game_.program.kinds.push_back({key});
    game_.kinds.push_back(std::move(entry));
}

int GameNames::add_own(rules::Variable variable, bool named) {
    const int index = rules::count(game_.entries);
    if (named) {
        claimed_.insert(variable.key);
        variables_.emplace(variable.key, index);
    }
    game_.entries.push_back({variable.key});
    game_.program.variables.push_back(std::move(variable));
    return index;
}

int GameNames::adopt(const std::string& key) {
    const auto found = variables_.find(key);
    return found != variables_.end() && unknown_.erase(found->second) > 0 ? found->second : rules::none;
}

int GameNames::variable(const Token& name) {
    const auto found = variables_.find(name.text);
    if (found == variables_.end())
        note(Mention::Kind::entry, name.text, name.place);
    else if (found->second > Game::first)
        note(mention_of(game_.variable(found->second)), name.text, name.place);
    const int index = found != variables_.end()
                          ? found->second
                          : add({Kind::scratch, name.text}, {.name = name.text, .place = name.place});
    if (found == variables_.end() || unknown_.contains(index)) unknown_[index].push_back(name.place);
    return index;
}

int GameNames::scratch(const Token& name) {
    if (claimed_.contains(name.text))
        throw BadRule{name.place, cat(quote(name.text), " is on the sheet, so `let` cannot set it"),
                      cat("write set ", name.text, " = ...")};
    if (!is_rule_name(name.text) && name.text != "roll") claim(name.text, name.place);
    if (name.text != "roll") note(Mention::Kind::entry, name.text, name.place, true);
    const int index = variable(name);
    unknown_.erase(index);
    return index;
}

std::optional<int> GameNames::table(const Token& name) {
    const auto found = std::ranges::find(game_.table_keys, name.text);
    if (found == game_.table_keys.end()) return std::nullopt;
    note(Mention::Kind::table, name.text, name.place);
    return static_cast<int>(found - game_.table_keys.begin());
}

std::optional<int> GameNames::kind(const Token& name) {
    const auto& kinds = game_.program.kinds;
    const auto found = std::ranges::find(kinds, name.text, &rules::ItemKind::key);
    if (found == kinds.end()) return std::nullopt;
    note(Mention::Kind::kind, name.text, name.place);
    return static_cast<int>(found - kinds.begin());
}

BadRule GameNames::no_such_kind(const std::string& name, Place place, std::string_view hint) const {
    std::vector<std::string> keys;
    for (const rules::ItemKind& each : game_.program.kinds) keys.push_back(each.key);
    return {place, cat("the sheet has no kind ", quote(name)), Suggester(keys).hint(name, hint),
            respelling(place, name, Suggester(keys).nearest(name))};
}

BadRule GameNames::no_such_table(const std::string& name, Place place) const {
    return {place, cat("the sheet has no table ", quote(name)),
            Suggester(game_.table_keys).hint(name, "add it to the sheet's `tables`")};
}

std::optional<std::size_t> GameNames::rule(const std::string& key) const {
    const auto found = rules_.find(key);
    return found == rules_.end() ? std::nullopt : std::optional(found->second);
}

void GameNames::report_unknown(Diagnostics& diagnostics) const {
    std::vector<std::string> known;
    for (const auto& [key, index] : variables_)
        if (!unknown_.contains(index)) known.push_back(key);
    for (const rules::ItemKind& kind : game_.program.kinds) known.push_back(kind.key);
    Suggester suggester(known);
    for (const auto& [index, places] : unknown_) {
        const std::string& key = game_.variable(index).key;
        const std::string hint = suggester.hint(
            key, key == "veteran" ? "it is there in a book whose front matter has `follows`"
                 : key.starts_with("foe.")
                     ? "add it to the `foe` or the `terms` of the sheet's `fight`"
                     : "add it to the sheet's scores, items, codewords or talents, or set it with `let`");
        const auto meant = suggester.nearest(key);
        for (const Place place : places)
            diagnostics.add(Problem::bad_rule, place, cat("the sheet has no ", quote(key)), hint).fix =
                respelling(sources_.find_word(place, key), key, meant);
    }
}

} // namespace tabook::draft
