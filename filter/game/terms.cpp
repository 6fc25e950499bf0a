#include "filter/game/terms.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "rules/analysis/range.hpp"
#include "rules/in_vain.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

using rules::Amount;
using rules::Op;
using Verb = Clause::Verb;

bool is_condition(const Clause& clause) {
    return clause.verb == Verb::when || clause.verb == Verb::otherwise || clause.verb == Verb::say;
}

/// Goes through a rule and those that it calls, and adds up what it may ask for.
class Pricer {
  public:
    Pricer(const Game& game, Place place) : game_(game), place_(place) {}

    std::vector<Price> run(Clauses clauses) && {
        Branches branches;
        add(clauses, rules::number(1), branches, false);
        return std::move(prices_);
    }

  private:
    /// Whether a step is come to, as the sheet shows before the first; nothing if only the steps will show.
    using Guard = std::optional<Amount>;
    /// Of a chain of `if` and `else`.
    struct Branches {
        Guard none_before = rules::number(1);
        Guard own = rules::number(1);
    };

    static Guard both(const Guard& one, const Guard& other) {
        return one && other ? Guard(rules::all_of(*one, *other)) : std::nullopt;
    }

    [[nodiscard]] bool is_known(const Amount& amount) const {
        bool known = true;
        rules::each_variable(amount, [&](int variable) { known = known && !changed_.contains(variable); });
        return known;
    }

    void add(Clauses clauses, const Guard& outer, Branches& branches, bool called) {
        for (const Clause& clause : clauses) {
            const auto guard = [&] { return both(outer, both(branches.none_before, branches.own)); };
            if (clause.is_offer()) return; // which has a price of its own
            if (clause.verb == Verb::when) {
                ++conditions_;
                const bool known = conditions_ <= limits::rule_nesting && is_known(clause.amount);
                branches.own = known ? both(branches.own, clause.amount) : std::nullopt;
            } else if (clause.verb == Verb::otherwise) {
                branches = {branches.own ? both(branches.none_before, rules::inverted(*branches.own)) : std::nullopt};
            } else if (clause.verb == Verb::call) {
                add_call(clause.target, guard());
            } else {
                if (clause.verb == Verb::pay) add_payment(clause, guard(), called);
                note_change(clause);
            }
        }
    }

    void add_call(std::size_t named, const Guard& guard) {
        if (free_.contains(named)) return;
        const std::size_t before = payments_;
        Branches branches;
        for (const WrittenRule& rule : game_.named[named].steps) {
            if (rule.clauses[0].verb != Verb::otherwise) branches = {};
            add(rule.clauses, guard, branches, true);
        }
        if (payments_ == before) free_.insert(named);
    }

    void add_payment(const Clause& clause, const Guard& guard, bool called) {
        ++payments_;
        if (payments_ > limits::payments)
            refuse_size(place_, cat("a choice or an offer here has more than ", count_of(limits::payments, "payment")),
                        "have the sheet's rules call one another less often");
        // What may or may not fall due is a stake, which the reader must hold; but not in one of the sheet's rules.
        if (!guard && called) return;
        const bool conditional = guard && *guard != rules::number(1);
        Amount amount = clause.amount;
        if (conditional) amount = rules::combine(Op::multiply, amount, rules::as_truth(*guard));
        auto price = std::ranges::find_if(
            prices_, [&](const Price& each) { return each.variable == clause.variable && each.kind == clause.kind; });
        if (price == prices_.end())
            price =
                prices_.insert(price, {clause.variable, std::move(amount), clause.place, false, false, clause.kind});
        else
            price->amount = rules::combine(Op::add, std::move(price->amount), std::move(amount));
        price->conditional |= conditional;
        price->in_advance |=
            !guard || std::ranges::any_of(game_.changed_by(clause), [&](int each) { return moved_.contains(each); }) ||
            !is_known(clause.amount);
    }

    void note_change(const Clause& clause) {
        std::vector<int> variables = game_.changed_by(clause);
        if (clause.variable != rules::none) variables.push_back(game_.program.score_behind(clause.variable));
        changed_.insert(variables.begin(), variables.end());
        if (clause.verb != Verb::pay) moved_.insert(variables.begin(), variables.end());
    }

    const Game& game_;
    Place place_;
    std::vector<Price> prices_;
    std::set<int> changed_;
    std::set<int> moved_;        // other than by paying
    std::set<std::size_t> free_; // the sheet's rules that pay nothing, however often they are called
    std::size_t payments_ = 0;
    std::size_t conditions_ = 0;
};

/// A loss may be what the reader wants, as of a curse. That of a thing which is there to be used is not.
bool is_cost(const Game& game, const Clause& clause) {
    return clause.verb == Verb::pay ||
           (clause.verb == Verb::lose && clause.kind == rules::none && !game.entry(clause.variable).use.empty());
}

/// That a step would change nothing, if it is one that gives something and the sheet can show this.
std::optional<Amount> in_vain(const Game& game, const Clause& clause) {
    const rules::Variable& own = game.variable(clause.variable);
    const Amount value = rules::variable(clause.variable);
    const Amount top = own.capped ? rules::variable(rules::start_of(clause.variable)) : rules::number(own.max);
    if (own.is_passing()) return std::nullopt;
    if (clause.verb == Verb::set && !rules::has_dice(clause.amount))
        return rules::combine(Op::equal, value, clause.amount);
    if (clause.verb != Verb::gain || top == rules::number(rules::largest_value) ||
        rules::range_of(clause.amount, rules::bounds_of(game.program), game.program).low < 0)
        return std::nullopt;
    return own.is_mark() ? value : rules::combine(Op::at_least, value, top);
}

} // namespace

bool is_offer(const SectionRule& rule) {
    const auto first = std::ranges::find_if_not(rule.clauses, is_condition);
    const auto is_test = [](const Clause& clause) {
        return clause.verb == Verb::when || clause.verb == Verb::otherwise;
    };
    // An `else` that belongs to an `if` before the offer makes something happen unasked.
    const auto next_test = std::find_if(first, rule.clauses.end(), is_test);
    return first != rule.clauses.end() && first->is_offer() &&
           (next_test == rule.clauses.end() || next_test->verb == Verb::when) &&
           std::none_of(rule.clauses.begin() + 1, std::max(first, rule.clauses.begin() + 1),
                        [](const Clause& clause) { return clause.verb == Verb::otherwise; });
}

std::vector<Clause> effects_of(const WrittenRule& choice) {
    std::vector<Clause> effects = choice.clauses;
    std::erase_if(effects, is_condition);
    return effects;
}

bool Price::is_fixed() const {
    bool fixed = true;
    rules::each_variable(amount, [&](int /*variable*/) { fixed = false; });
    return fixed;
}

std::vector<Price> prices_of(const Game& game, Clauses clauses, Place place) {
    return Pricer(game, place).run(clauses);
}

Amount gives_something(const Game& game, Clauses clauses) {
    std::set<int> spent;
    std::vector<Clause> gifts;
    game.each_clause({{clauses.begin(), clauses.end()}}, [&](const Clause& clause) {
        if (is_cost(game, clause))
            std::ranges::copy(game.changed_by(clause), std::inserter(spent, spent.end()));
        else if (clause.verb != Verb::call && clause.verb != Verb::say)
            gifts.push_back(clause);
    });
    Amount full = rules::number(1);
    for (const Clause& gift : gifts) {
        std::optional<Amount> vain = gift.variable == rules::none ? std::nullopt : in_vain(game, gift);
        if (!vain || std::ranges::any_of(spent, [&](int each) { return rules::reads(*vain, each); }))
            return rules::number(1);
        full = rules::all_of(std::move(full), std::move(*vain));
    }
    return gifts.empty() ? full : rules::not_in_vain(std::move(full));
}

bool changes_start(const Clause& clause) {
    return clause.verb == Verb::gain || clause.verb == Verb::lose || clause.verb == Verb::set;
}

bool moves_start(const Game& game, const WrittenRules& gift, int score) {
    if (!game.variable(score).capped) return false;
    bool changes = false;
    bool names_start = false;
    for (const WrittenRule& rule : gift)
        game.each_clause(rule, [&](const Clause& clause) {
            changes = changes || (clause.variable == score && changes_start(clause));
            names_start = names_start || clause.variable == rules::start_of(score);
        });
    return changes && !names_start;
}

} // namespace tabook
