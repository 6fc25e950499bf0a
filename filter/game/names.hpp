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
    void declare_kind(const std::string& key, KindEntry entry);
    /// One that the sheet does not declare. Rules can name it only if it is `named`.
    int add_own(rules::Variable variable, bool named = false);
    /// Takes a name that rules read, and that nothing sets, for one of tabook's. Returns none for any other.
    int adopt(const std::string& key);

    /// A name that the sheet lacks is taken for a scratch name, which some rule must `let`.
    int variable(const Token& name);
    int scratch(const Token& name);
    std::optional<int> table(const Token& name);
    std::optional<int> kind(const Token& name);
    /// `hint` is given unless the name is near a known one.
    [[nodiscard]] BadRule no_such_kind(const std::string& name, Place place, std::string_view hint) const;
    [[nodiscard]] BadRule no_such_table(const std::string& name, Place place) const;
    /// Whether the sheet declares it, or some rule that has been read sets it.
    [[nodiscard]] bool is_known(int variable) const { return !unknown_.contains(variable); }
    [[nodiscard]] bool has_variable(const std::string& key) const { return variables_.contains(key); }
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
    std::map<std::string, std::size_t> rules_;
    std::set<std::string> claimed_;
    std::map<int, std::vector<Place>> unknown_; // where each is used
    std::size_t sheet_names_ = 0;
    std::size_t scratch_names_ = 0;
};

} // namespace tabook::draft
