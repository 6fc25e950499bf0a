#include "filter/prose/repeats.hpp"

namespace tabook::prose {
namespace {

/// A gain or a loss, in words or as a rule.
struct Told {
    int variable = rules::none;
    bool gains = false;
    std::string amount{}; // empty if it is not known, or of a thing
    bool on_sheet = false;

    [[nodiscard]] bool is_like(const Told& other) const {
        return variable == other.variable && gains == other.gains &&
               (amount.empty() || other.amount.empty() || amount == other.amount);
    }
};

/// Whether "to your Adventure Sheet", or its like, follows a word of the branch.
bool is_on_sheet(const Word& last, const Branch& branch) {
    const Words rest(&last + 1, &branch.sentence.back() + 1);
    const std::size_t next = skip(rest, 0, Role::filler, Role::article);
    return next < rest.size() && rest[next].is(Role::sheet);
}

std::vector<Told> written_in(std::span<const Branch> branches) {
    std::vector<Told> told;
    for (const Branch& branch : branches)
        for (const Word& word : branch.words) {
            if (word.rule == nullptr) continue;
            for (const Clause& clause : word.rule->clauses)
                if (clause.direction() != 0)
                    told.push_back({clause.variable, clause.direction() > 0,
                                    clause.amount.op == rules::Op::number ? cat(clause.amount.value) : "",
                                    is_on_sheet(word, branch)});
        }
    return told;
}

/// Whether the same readers come to both, with nothing between that could hurt or reward them anew.
bool runs_on(const Branch& before, const Branch& after) {
    return !before.leads_on() && after.asked.empty() && !after.thrown && after.fight == nullptr;
}

void settle_in(const Branch& branch, std::vector<Change>& changes, std::vector<Told>& told) {
    using enum Change::Kind;
    if (branch.condition.kind == Condition::Kind::choice) return; // two changes there get no fix, and a warning each
    std::vector<Change> kept;
    for (Change& change : changes) {
        if (change.sure && (change.kind == gain || change.kind == loss || change.kind == price)) {
            const Told own{change.variable, change.kind == gain, change.amount,
                           is_on_sheet(change.words.back(), branch)};
            const auto like = std::ranges::find_if(told, [&](const Told& each) { return each.is_like(own); });
            change.may_repeat = like != told.end();
            change.sure = !change.may_repeat;
            // A thing is held only once, and an entry on the sheet is for what the story has just told.
            if (change.may_repeat && (own.amount.empty() || own.on_sheet != like->on_sheet)) continue;
            if (!change.may_repeat) told.push_back(own);
        }
        kept.push_back(std::move(change));
    }
    changes = std::move(kept);
}

} // namespace

void settle_repeats(std::span<const Branch> branches, std::span<std::vector<Change>> changes) {
    for (std::size_t first = 0, end = 0; first < branches.size(); first = end) {
        for (end = first + 1; end < branches.size() && runs_on(branches[end - 1], branches[end]);) ++end;
        std::vector<Told> told = written_in(branches.subspan(first, end - first));
        for (std::size_t at = first; at < end; ++at) settle_in(branches[at], changes[at], told);
    }
}

} // namespace tabook::prose
