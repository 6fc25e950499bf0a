// What reading the sheet and reading the sections' rules share.
#pragma once

#include "filter/game/parser.hpp"
#include "filter/resolve/link_targets.hpp"

namespace tabook::draft {

class GameReading {
  public:
    GameReading(Book& book, LinkTargets& targets, const Sources& sources, Diagnostics& diagnostics)
        : game(book.game.emplace()), names(game, book.mentions, sources), targets(targets), diagnostics(diagnostics),
          book_(book) {}

    /// Runs `read`, and reports the BadRule that it may throw. Returns whether it threw none.
    bool attempt(const std::function<void()>& read);
    /// With its sections found. Throws a BadRule.
    WrittenRule rule(std::string_view text, Place place, std::string_view implied = "");
    /// A rule of the sheet, or a list of them. Those with mistakes are reported, and left out.
    WrittenRules rules(const YamlEntry& entry);
    /// Keeps the `do` of one of the sheet's rules that has parameters, to be read at each call.
    void add_pattern(std::size_t rule, const YamlEntry& steps) { patterns_.emplace(rule, steps); }
    /// Reads such a rule by itself, so that its mistakes are found though nothing calls it.
    void check_pattern(std::size_t rule);

    Game& game;
    GameNames names;
    LinkTargets& targets;
    Diagnostics& diagnostics;

  private:
    WrittenRule bound_rule(std::string_view text, Place place, const Bindings& bindings, std::string_view implied = "");
    void add_rule(const YamlEntry& entry, const Bindings& bindings, WrittenRules& list);
    WrittenRules read_pattern(std::size_t rule, const Bindings& bindings, Place call);
    std::size_t instantiate(std::size_t rule, const std::vector<Tokens>& arguments, Place call);
    Argument argument_for(const std::string& parameter, Tokens tokens, const WrittenRules& steps);
    int noted_variable(std::size_t section, Place place);

    const Book& book_;
    std::map<std::size_t, YamlEntry> patterns_;
    std::vector<std::size_t> open_patterns_; // that are being read, the outermost first
};

/// Throws a BadRule for an `else` with no `if` before it. `after_if` says whether the rule before has one.
void check_else(const WrittenRule& rule, bool after_if);
/// Throws a BadRule if the rule has this verb.
void forbid(const WrittenRule& rule, Clause::Verb verb, const std::string& message, const std::string& hint);
void forbid_choose(const WrittenRule& rule);
BadRule calls_itself(const NamedRule& rule, Place call);

} // namespace tabook::draft
