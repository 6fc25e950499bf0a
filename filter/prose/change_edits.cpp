#include "filter/prose/change_edits.hpp"

#include "filter/prose/wrapping.hpp"

namespace tabook::prose {
namespace {

using enum Role;

/// Whether the section that a link leads to takes the price, in a rule or in words.
bool is_charged_at(const Link& way, const Change& price, Reading& reading) {
    if (way.crossing) return false;
    const Section& section = reading.book.sections[way.target.index];
    const auto takes = [&](const SectionRule& rule) {
        return std::ranges::count(rule.clauses, price.variable, &Clause::variable) > 0;
    };
    const Script script(section.body, section.rules, reading.vocabulary);
    return std::ranges::any_of(section.rules, takes) ||
           std::ranges::count(script.words(), price.variable, &Word::variable) > 0;
}

/// "If you want to pay him 4 gold pieces, turn to 13."
std::optional<Edit> on_choice(const Telling& telling, const Branch& branch, const Change& change) {
    if (count(branch.words, link) != 1 || branch.asked.empty()) return {};
    const Word& way = *first_of(branch.words, link);
    std::string step = change.offered || change.words.data() < branch.words.data() ? "" : telling.step_for(change);
    if (change.kind == Change::Kind::price && !has(branch.all(), no, hedge, either)) {
        const std::string& key = telling.game.variable(change.variable).key;
        step = is_charged_at(*way.node->as<Link>(), change, telling.reading) ? cat("if ", key, " >= ", change.amount)
                                                                             : cat("pay ", change.amount, ' ', key);
    }
    return step.empty() ? std::nullopt : ruled(way, step, telling.reading.sources);
}

/// Whether a link before it, or beside it, may be for a reader whom it does not concern.
bool is_among_choices(const Telling& telling, const Branch& branch, const Change& change) {
    const auto is_open = [&](const Branch& each) {
        const Word* way = first_of(each.words, link);
        return way != nullptr && way < change.words.data() && each.asked.empty();
    };
    const Words all = telling.script.words();
    // Below the last link, a reader who read on to it would be stuck.
    const bool is_last = has(all, link) && !has(Words(change.words.data(), all.data() + all.size()), link);
    return is_last || std::ranges::any_of(telling.branches, is_open) ||
           (branch.leads_on() && count(telling.script.words(), link) > 1 &&
            change.words.data() != branch.sentence.data());
}

} // namespace

std::optional<Edit> change_edit(const Telling& telling, std::size_t at, const Change& change) {
    const Branch& branch = telling.branches[at];
    if (change.amount == "roll") return {};
    if (branch.condition.kind == Condition::Kind::choice && telling.changes[at].size() == 1)
        return on_choice(telling, branch, change);
    const std::string step = telling.step_for(change);
    if (step.empty() || !telling.is_for_all(at) || is_among_choices(telling, branch, change)) return {};
    return wrapped(change.words, step, telling.reading.sources);
}

} // namespace tabook::prose
