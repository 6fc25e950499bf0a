#include "filter/game/alternatives.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// They are the choices with terms in its own div. A choice in another div counts only if it stands between the first
/// of those and the `else`, or if there are none: a reader takes "otherwise" to answer what they have just read.
std::vector<const Waiting*> alternatives_to(std::span<const Waiting> all, const Waiting& own) {
    std::vector<const Waiting*> found;
    bool begun = false;
    for (const Waiting& other : all) {
        const bool earlier = &other < &own;
        if (other.divs != own.divs) {
            const bool inside = std::ranges::mismatch(other.divs, own.divs).in1 != other.divs.end();
            if (earlier && (other.has_terms || inside)) found.push_back(&other);
        } else if (other.has_terms && (earlier || !other.otherwise)) {
            if (earlier && !begun && !other.otherwise) found.clear();
            begun = begun || earlier;
            found.push_back(&other);
        }
    }
    return found;
}

/// Whether an `else` after this rule would seem to answer its `if`, though a reader for whom that holds reads on.
bool asks_in_passing(const SectionRule& rule) {
    return (rule.form == SectionRule::Form::alone || rule.form == SectionRule::Form::words) &&
           rule.has(Clause::Verb::when) && !rule.has(Clause::Verb::otherwise) && !rule.has(Clause::Verb::go) &&
           !rule.has(Clause::Verb::call);
}

} // namespace

rules::Amount open_among(std::span<const Waiting> all, const Waiting& own) {
    rules::Amount no_other = rules::number(1);
    if (own.otherwise)
        for (const Waiting* other : alternatives_to(all, own))
            no_other = rules::all_of(std::move(no_other), rules::inverted(other->option.open));
    return rules::all_of(own.option.open, std::move(no_other));
}

void check_alternatives(std::span<const Waiting> all, const Section& section, Diagnostics& diagnostics) {
    for (const Waiting& own : all) {
        if (!own.otherwise) continue;
        const auto others = alternatives_to(all, own);
        const Place place = rules::item(section.rules, own.option.rule).place;
        if (others.empty() && own.option.rule > 0 && asks_in_passing(rules::item(section.rules, own.option.rule - 1)))
            diagnostics
                .add(Problem::rule_words, place, "this `else` is the alternative to no choice, so it closes nothing",
                     "an `else` on a choice answers only other choices; write `if not` with the condition")
                .point_to(rules::item(section.rules, own.option.rule - 1).place, "this is no choice");
        if (!others.empty() && others.front() < &own && others.back() > &own)
            diagnostics
                .add(Problem::rule_words, place,
                     "a later choice closes this `else` too, which a reader of the paper will not expect",
                     "put the `else` last, or write `if not` with the condition")
                .point_to(rules::item(section.rules, others.back()->option.rule).place, "this is the later choice");
    }
}

} // namespace tabook
