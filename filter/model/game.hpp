// A book's rules as its author wrote them, which editions word; and the program that they are compiled to.
#pragma once

#include "filter/base/source.hpp"
#include "rules/program.hpp"

#include <optional>

namespace tabook {

/// One of the steps between a rule's semicolons.
struct Clause {
    enum class Verb { gain, lose, lose_all, pay, set, roll, let, when, otherwise, may, may_often, must, go, call, say };
    Verb verb = Verb::when;
    int variable = rules::none; // none for `lose all items`
    rules::Amount amount = rules::number(1);
    std::size_t target = 0; // the section of `go`, or the sheet's rule that is called
    std::string text{};     // the label of `may`, the words of `say`, or the name of the target
    Place place{};

    [[nodiscard]] bool is_offer() const { return verb == Verb::may || verb == Verb::may_often; }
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
};

/// What a Rule node stands for.
struct SectionRule : WrittenRule {
    /// By what the node holds: nothing, the author's words, a link, a div, or a fight's div.
    enum class Form { alone, words, choice, block, fight };
    Form form = Form::alone;
    std::vector<Foe> foes{};
};

/// What the sheet says of a variable.
struct SheetEntry {
    std::string name{};
    std::string plural{}; // if it is counted, as gold pieces are
    WrittenRules use{};
    std::string say{}; // the author's words for its use
    Place place{};

    [[nodiscard]] const std::string& general_name() const { return plural.empty() ? name : plural; }
};

/// One of the sheet's `rules`.
struct NamedRule {
    std::string key{};
    std::string say{};
    WrittenRules steps{};
    Place place{};
};

struct Game {
    rules::Program program{};
    std::vector<SheetEntry> entries{}; // by variable
    std::vector<NamedRule> named{};
    WrittenRules each_section{};
    WrittenRules round{};
    std::vector<std::string> table_keys{};
    // The variables that every book has.
    static constexpr int roll = rules::roll_variable;
    static constexpr int round_number = rules::round_variable;
    static constexpr int first = 2;

    [[nodiscard]] const rules::Variable& variable(int index) const { return program.variable(index); }
    [[nodiscard]] const SheetEntry& entry(int index) const { return entries[static_cast<std::size_t>(index)]; }
    /// Calls `visit` on each clause of a rule, and of the rules that it calls.
    void each_clause(const WrittenRule& rule, const std::function<void(const Clause&)>& visit) const;
};

} // namespace tabook
