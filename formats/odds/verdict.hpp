// What the solver has found about a book, and the facts that every form of its report draws from that.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/map/danger.hpp"
#include "rules/solver/solver.hpp"

namespace tabook {

struct Verdict {
    const Job& job;
    const rules::Odds& odds;
    bool given_hero = false;
    const Verdict* old = nullptr; // of an edition to compare with

    [[nodiscard]] const Section& section(int index) const { return rules::item(job.book.sections, index); }
    [[nodiscard]] int number(int index) const { return rules::item(job.numbers, index); }
    /// "12 cave"
    [[nodiscard]] std::string label(int index) const;
    /// The book's variables of one kind; none if it has no sheet.
    [[nodiscard]] std::vector<int> variables(rules::Variable::Kind kind) const;
    /// As `--hero` takes it.
    [[nodiscard]] std::string hero_flag(const rules::Values& hero) const;
    /// The sections from which a reader in the trials went to a death, the deadliest first.
    [[nodiscard]] std::vector<int> deadly_sections() const;
    /// Each fight that a reader in the trials came to, by section and rule, in the order of their numbers.
    [[nodiscard]] std::vector<std::pair<int, int>> fights() const;
    /// Those of the best play, if enough of them come to it, and else those of readers who choose at random.
    [[nodiscard]] rules::Trials::Count tries_at(std::pair<int, int> fight) const;
    [[nodiscard]] std::vector<std::string> foes(std::pair<int, int> fight) const;
};

/// The chance of the heroes who begin with each value of one score.
struct Curve {
    int score = 0;
    std::map<int, rules::Bounds> chances{};
};
/// Of the scores whose start differs from hero to hero.
std::vector<Curve> curves_of(const Verdict& verdict);

Danger danger_of(const rules::Odds& odds);
/// Adds the mistakes that `check` could not be sure of.
void add_findings(const Verdict& verdict, const rules::Flow& flow);

inline double share_of(int part, int whole) { return whole == 0 ? 0 : static_cast<double>(part) / whole; }

} // namespace tabook
