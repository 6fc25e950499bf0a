// Rules in tabook's own words. Only simple ones have any, so that no phrase needs the grammar of an author's names.
#pragma once

#include "filter/model/book.hpp"
#include "formats/compose/wording.hpp"

#include <functional>
#include <span>

namespace tabook {

/// Thrown by the parts of a wording, and caught for the whole.
struct Unwordable {};

/// Amounts and conditions are worded in amount_words.cpp.
class RuleWords {
  public:
    /// How a section's number is shown.
    using Number = std::function<Nodes(std::size_t section)>;

    RuleWords(const Game& game, const Wording& wording, Number number)
        : game_(game), wording_(wording), number_(std::move(number)) {}

    // Each gives nothing for a rule that needs its author's words.

    /// "Lose 2 STAMINA."
    [[nodiscard]] std::optional<Nodes> sentence(const WrittenRule& rule) const;
    /// What follows a choice's label: "if you have the key, turn to 12". Without `target`, only "if you have the key".
    [[nodiscard]] std::optional<Nodes> terms(const WrittenRule& rule, std::optional<std::size_t> target) const;
    /// The line before a conditional div.
    [[nodiscard]] std::optional<Nodes> lead(const WrittenRule& rule) const;
    /// What using a score or an item does.
    [[nodiscard]] std::optional<Nodes> use(const SheetEntry& entry) const;

    /// What choosing a talent gives.
    [[nodiscard]] std::optional<Nodes> gift(const SheetEntry& talent) const;
    /// How many places a kind has: "8 (if you have the backpack)".
    [[nodiscard]] std::optional<std::string> limit(int kind) const;
    /// A score's bounds, where it leads when it runs out, and what using it does if `with_use`. Also of an item.
    [[nodiscard]] Nodes facts(int variable, bool with_use = true) const;
    /// The sheet lists nothing that must be found, so the facts of such a thing are told where it is gained. Each
    /// thing's have a space before them.
    [[nodiscard]] Nodes facts_of_gains(const WrittenRule& rule) const;
    /// Where a thing is written, its size and its bonus: "Weapons, bonus +2". Empty if it has no kind.
    [[nodiscard]] std::string particulars(int variable) const;
    /// Its name for so many of it, with those in brackets.
    [[nodiscard]] std::string described(int variable, const rules::Amount& count) const;
    [[nodiscard]] std::string name(int variable, const rules::Amount& count = rules::number(2)) const;
    /// Any amount, in the signs of arithmetic: "2d6 + 12".
    [[nodiscard]] std::string formula(const rules::Amount& amount) const;

  private:
    using Clauses = std::span<const Clause>;

    [[nodiscard]] Nodes sentences(Clauses clauses) const;
    /// `governed` says that they follow an `if`, an `else` or a `may`.
    [[nodiscard]] Nodes steps(Clauses clauses, bool governed = false) const;
    [[nodiscard]] Nodes conditional(Clauses clauses, bool continues) const;
    [[nodiscard]] Nodes offer(Clauses clauses) const;
    [[nodiscard]] Nodes step(const Clause& clause) const;
    [[nodiscard]] Nodes change(const Clause& clause) const;
    [[nodiscard]] Nodes call(const NamedRule& rule) const;
    [[nodiscard]] std::string condition(const rules::Amount& amount, bool holds, rules::Op within) const;
    [[nodiscard]] std::string comparison(const rules::Amount& amount, bool holds) const;
    [[nodiscard]] std::string places(const rules::Amount& limit) const;
    [[nodiscard]] Nodes plain_number(std::size_t section) const;
    [[nodiscard]] Nodes with_arguments(const NamedRule& rule) const;
    [[nodiscard]] std::optional<Nodes> all_sentences(const WrittenRules& list, const std::string& say,
                                                     bool has_price) const;
    [[nodiscard]] std::string simple(const rules::Amount& amount, bool with_scores) const;
    [[nodiscard]] Nodes phrase(std::string_view key, const Pairs& slots = {}) const;

    const Game& game_;
    const Wording& wording_;
    Number number_;
};

/// Reports the rules that need their author's words and have none.
void check_rule_words(const Book& book, const Wording& wording, Diagnostics& diagnostics);

} // namespace tabook
