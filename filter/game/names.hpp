// The names that a book's rules use.
#pragma once

#include "filter/game/tokens.hpp"
#include "filter/model/game.hpp"
#include "filter/model/index.hpp"

#include <map>

namespace tabook::draft {

class GameNames {
  public:
    /// Each name that is declared or looked up is entered in `mentions`.
    GameNames(Game& game, NameIndex& mentions, const Sources& sources);

    /// Returns its index. Throws a BadRule if the name is unfit or taken.
    int declare(rules::Variable variable, SheetEntry entry);
    void declare_table(const std::string& key, Place place, rules::Table table);
    void declare_rule(NamedRule rule);

    /// A name that the sheet lacks is taken for a scratch name, which some rule must `let`.
    int variable(const Token& name);
    int scratch(const Token& name);
    std::optional<int> table(const Token& name);
    [[nodiscard]] std::optional<std::size_t> rule(const std::string& key) const;
    /// `written` holds the key, or for a foe's score what follows its `foe.`.
    void note(Mention::Kind kind, const std::string& key, Place written, bool defines = false);
    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Sources& sources() const { return sources_; }

    /// Once all rules are read.
    void report_unknown(Diagnostics& diagnostics) const;

  private:
    int add(rules::Variable variable, SheetEntry entry);
    void claim(const std::string& key, Place place);

    Game& game_;
    NameIndex& mentions_;
    const Sources& sources_;
    std::map<std::string, int> variables_;
    std::set<std::string> claimed_;
    std::map<int, std::vector<Place>> unknown_; // where each is used
    std::size_t sheet_names_ = 0;
    std::size_t scratch_names_ = 0;
};

} // namespace tabook::draft
