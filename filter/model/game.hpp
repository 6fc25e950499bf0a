// A book's rules as its author wrote them, which editions word; and the program that they are compiled to.
#pragma once

#include "filter/base/source.hpp"
#include "rules/program.hpp"

#include <optional>

namespace tabook {

/// One of the steps between a rule's semicolons.
struct Clause {
    enum class Verb {
        gain,
        lose,
        lose_all,
        pay,
        set,
        roll,
        let,
        when,
        otherwise,
        may,
        may_often,
        must,
        go,
        call,
        say,
        note,
        go_back,
        choose
    };
    Verb verb = Verb::when;
    int variable = rules::none; // none for a kind, and for `lose all items`
    rules::Amount amount = rules::number(1);
    std::size_t target = 0; // the section of `go` or `note`, or the sheet's rule that is called
    std::string text{};     // the label of `may`, the words of `say`, or the name of the target
    Place place{};
    int kind = rules::none; // that is lost or paid

    [[nodiscard]] bool names_section() const { return verb == Verb::go || verb == Verb::note; }
    [[nodiscard]] bool is_offer() const { return verb == Verb::may || verb == Verb::may_often; }
    /// 1 if it gives an amount, and -1 if it takes one.
    [[nodiscard]] int direction() const {
        if (verb == Verb::gain) return 1;
        return verb == Verb::lose || verb == Verb::pay ? -1 : 0;
    }
};

struct WrittenRule {
    std::vector<Clause> clauses{};
    std::string source{};
    Place place{};

    [[nodiscard]] bool has(Clause::Verb verb) const;
};
using WrittenRules = std::vector<WrittenRule>;

struct Foe {
    std::string name{};
    std::vector<int> scores{};
    Place place{};
    std::vector<int> terms{};
};

/// What a Rule node stands for.
struct SectionRule : WrittenRule {
    /// By what the node holds: nothing, the author's words, a link, a div, or a fight's div. In a market, a `ware`
    /// stands for a thing's name and has no clauses, and a `price` is an offer; both hold nothing.
    enum class Form { alone, words, choice, block, fight, ware, price };

    Form form = Form::alone;
    std::vector<Foe> foes{};
    bool together = false;
    int ware = rules::none; // of a ware or a price
};

/// What the sheet says of a variable.
struct SheetEntry {
    std::string name{};
    std::string plural{}; // if it is counted, as gold pieces are
    WrittenRules use{};
    std::string say{}; // the author's words for its use, or for what a talent gives
    Place place{};
    WrittenRules gift{}; // a talent's `do`
    std::vector<int> kinds{};
    int size = 1;
    int bonus = 0;
    bool listed = true;

    [[nodiscard]] const std::string& general_name() const { return plural.empty() ? name : plural; }
};

/// What the sheet says of a kind.
struct KindEntry {
    std::string name{};
    std::string say{}; // the author's words for its limit
    Place place{};
};

/// What a parameter stands for in a rule's `say`: a section, a table's name, or else an amount.
struct Argument {
    std::string parameter{};
    std::optional<std::size_t> section{};
    std::string table{};
    rules::Amount amount{};
};

/// One of the sheet's `rules`. One with parameters is only a pattern: each call has an instance of its own, in whose
/// steps the arguments stand.
struct NamedRule {
    std::string key{};
    std::string say{};
    WrittenRules steps{};
    Place place{};
    std::vector<std::string> parameters{};
    bool is_instance = false;
    std::vector<Argument> arguments{};
};

/// A section whose number can be noted, and the variable that says whether it is.
struct Notable {
    std::size_t section = 0;
    int variable = 0;
};

struct Game {
    rules::Program program{};
    std::vector<SheetEntry> entries{}; // by variable
    std::vector<NamedRule> named{};
    WrittenRules each_section{};
    WrittenRules round{};
    WrittenRules flee{};
    std::vector<rules::Beginning> terms{}; // of a fight, with their defaults
    int target = rules::none;              // the variable of that name, if the rules read it
    int fight = rules::none;               // likewise; it is 1 in a section that has one
    std::vector<std::string> table_keys{};
    std::vector<KindEntry> kinds{};
    std::vector<std::string> group_names{}; // of the talents; empty for one that has none
    std::vector<Notable> notables{};
    // The variables that every book has.
    static constexpr int roll = rules::roll_variable;
    static constexpr int round_number = rules::round_variable;
    static constexpr int first = 2;

    [[nodiscard]] const rules::Variable& variable(int index) const { return program.variable(index); }
    [[nodiscard]] const SheetEntry& entry(int index) const { return entries[static_cast<std::size_t>(index)]; }
    /// Calls `visit` on each clause of a rule, and of the rules that it calls.
    void each_clause(const WrittenRule& rule, const std::function<void(const Clause&)>& visit) const;
    /// Whether a rule has this verb, or calls one that does.
    [[nodiscard]] bool comes_to(const WrittenRule& rule, Clause::Verb verb) const;
    /// The variables that a clause may change.
    [[nodiscard]] std::vector<int> changed_by(const Clause& clause) const;
    [[nodiscard]] const KindEntry& kind(int index) const { return rules::item(kinds, index); }
};

/// Calls `visit` on each of the sheet's lists of rules.
template <class AnyGame, class Visit> void each_list(AnyGame& game, Visit&& visit) {
    for (auto& rule : game.named) visit(rule.steps);
    for (auto& entry : game.entries) {
        visit(entry.use);
        visit(entry.gift);
    }
    for (auto* list : {&game.each_section, &game.round, &game.flee}) visit(*list);
}

} // namespace tabook
