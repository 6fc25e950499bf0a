#include "filter/prose/branch_edits.hpp"

#include "filter/prose/wrapping.hpp"

namespace tabook::prose {
namespace {

using enum Role;

bool extend(Edit& edit, const std::optional<Edit>& more) {
    if (more) edit.insert(edit.end(), more->begin(), more->end());
    return more.has_value();
}

/// Whether a reader who may take the link in this branch could read on to something that is not for them.
bool must_leave(const Telling& telling, std::size_t at) {
    for (std::size_t later = at + 1; later < telling.branches.size(); ++later) {
        const Branch& branch = telling.branches[later];
        if (branch.fight != nullptr || branch.thrown ||
            (branch.leads_on() ? branch.root != telling.branches[at].root : !telling.changes[later].empty()))
            return true;
    }
    return false;
}

/// Puts the branch's condition on its links. Its changes go on its one link, or else round their own words.
bool write_branch(const Telling& telling, std::size_t at, BranchEdit& made) {
    const Branch& branch = telling.branches[at];
    const Sources& sources = telling.reading.sources;
    const std::size_t links = count(branch.words, link);
    const bool must = branch.condition.kind == Condition::Kind::outcome && must_leave(telling, at);
    if (branch.thrown || (must && links > 1)) return false;
    const std::string asks = "if " + branch.condition.holds;
    std::string on_link = cat(must ? "must; " : "", asks);
    for (const Change& change : telling.changes[at]) {
        const std::string step = telling.step_for(change);
        if (step.empty() || (change.amount == "roll" && branch.condition.kind != Condition::Kind::outcome)) continue;
        if (links == 1 && !change.offered)
            append(on_link, "; ", step);
        else if (links > 0 || branch.condition.optional ||
                 !extend(made.edit, wrapped(change.words, cat(asks, "; ", step), sources)))
            continue;
        made.changes.push_back(&change);
    }
    return std::ranges::all_of(branch.words, [&](const Word& word) {
        return !word.is(link) || extend(made.edit, ruled(word, on_link, sources));
    });
}

bool write_branches(const Telling& telling, std::size_t root, BranchEdit& made) {
    for (std::size_t at = root; at < telling.branches.size(); ++at)
        if (const Branch& branch = telling.branches[at];
            branch.root == root && branch.condition.is_known() && !write_branch(telling, at, made))
            return false;
    return true;
}

/// Whether the throw's own sentence says no more than that it is made, and perhaps what it costs.
bool is_plain_throw(const Branch& own, bool is_spent) {
    const Words before(own.words.data(), own.thrown->words.data());
    const Words after(&own.thrown->words.back() + 1, &own.words.back() + 1);
    return !has(before, may, hedge, no, wish, round) && !has(after, number, dice, hedge, link, round) &&
           (is_spent || !has(after, gain, lose));
}

/// Whether nothing among the outcomes changes the throw, or is an outcome that was not understood.
bool are_plain_outcomes(const Telling& telling, std::size_t root) {
    std::span<const Branch> later = std::span(telling.branches).subspan(root + 1);
    const auto next_throw = std::ranges::find_if(later, [](const Branch& each) { return each.thrown.has_value(); });
    later = {later.begin(), next_throw};
    const auto is_outcome = [&](const Branch& each) { return each.root == root; };
    const auto stays = [&](const Branch& each) { return is_outcome(each) && !each.asked.empty() && !each.leads_on(); };
    const auto end = std::ranges::find_if(later.rbegin(), later.rend(), is_outcome).base();
    const bool all_leave = count_outcomes(telling, root) > 1 && std::ranges::none_of(later, stays);
    for (auto each = later.begin(); each != later.end(); ++each) {
        if (is_outcome(*each)) continue;
        if (has(each->asked, number, less, more, success, failure, result)) return false;
        // A link after all have left was a way not to throw at all.
        if (each < end ? has(each->all(), link, number, gain, lose, hedge) : all_leave && each->leads_on())
            return false;
    }
    return true;
}

} // namespace

std::size_t count_outcomes(const Telling& telling, std::size_t root) {
    return static_cast<std::size_t>(std::ranges::count_if(
        telling.branches, [&](const Branch& each) { return each.root == root && !each.asked.empty(); }));
}

std::optional<BranchEdit> throw_edit(const Telling& telling, std::size_t root) {
    const Throw& thrown = *telling.branches[root].thrown;
    const Sources& sources = telling.reading.sources;
    BranchEdit made;
    for (const Change& change : telling.changes[root])
        if (change.amount == "roll" && change.sure &&
            extend(made.edit, wrapped(change.words, telling.step_for(change), sources)))
            made.changes.push_back(&change);
    const bool is_spent = !made.changes.empty();
    if (!telling.is_for_all(root) || !is_plain_throw(telling.branches[root], is_spent) ||
        !are_plain_outcomes(telling, root) || !write_branches(telling, root, made))
        return {};
    if (thrown.written) return made;
    // A test may cost luck whatever comes of it, but a roll that nothing reads has been misread.
    const bool is_used = thrown.is_test ? count_outcomes(telling, root) > 0 : !made.edit.empty();
    if (!is_used || thrown.rule.empty() || !extend(made.edit, wrapped(thrown.words, thrown.rule, sources))) return {};
    return made;
}

std::optional<BranchEdit> condition_edit(const Telling& telling, std::size_t root) {
    BranchEdit made;
    return write_branches(telling, root, made) ? std::optional(std::move(made)) : std::nullopt;
}

} // namespace tabook::prose
