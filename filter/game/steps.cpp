#include "filter/game/steps.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

using rules::Amount;
using rules::Op;
using Verb = Clause::Verb;

void StepWriter::begin(Place place) {
    code_.clear();
    hidden_used_ = 0;
    place_ = place;
    set_rule(rules::none, false);
}

void StepWriter::set_rule(int rule, bool waits) {
    rule_ = rule;
    waits_ = waits;
}

int StepWriter::add(rules::Step::Kind step) {
    if (++total_ > limits::rule_steps)
        refuse_size(place_, cat("the rules come to more than ", count_of(limits::rule_steps, "step")),
                    "have the sheet's rules call one another less often");
    code_.push_back({std::move(step), rule_});
    return here() - 1;
}

void StepWriter::set(int variable, Amount amount) {
    if (waits_ && rules::has_dice(amount)) add(rules::Pause{});
    add(rules::Set{variable, std::move(amount)});
}

bool StepWriter::has_set(int variable, int first) const {
    return std::any_of(code_.begin() + first, code_.end(), [&](const rules::Step& step) {
        return step.is<rules::Set>() && step.as<rules::Set>()->variable == variable;
    });
}

int StepWriter::hidden() {
    if (hidden_used_ == hidden_.size()) {
        hidden_.push_back(static_cast<int>(program_.variables.size()));
        program_.variables.push_back({.min = 0, .max = 1});
    }
    return hidden_[hidden_used_++];
}

void StepWriter::guarded(const Amount& condition, const std::function<void()>& write) {
    if (condition == rules::number(1)) return write();
    const int test = add(rules::Unless{condition});
    write();
    at<rules::Unless>(test).to = here();
}

Amount StepWriter::take_conditions(Clauses& clauses) {
    Amount all = rules::number(1);
    for (; !clauses.empty() && (clauses[0].verb == Verb::when || clauses[0].verb == Verb::say);
         clauses = clauses.subspan(1))
        all = rules::all_of(std::move(all), clauses[0].amount);
    return all;
}

Amount StepWriter::affordable(Clauses clauses) const {
    Amount all = rules::number(1);
    for (Price& price : prices_of(game_, clauses, place_)) {
        if (const int least = game_.variable(price.variable).min; least > 0)
            price.amount = rules::combine(Op::add, std::move(price.amount), rules::number(least));
        Amount enough = rules::combine(Op::at_least, rules::variable(price.variable), price.amount);
        // A reader in debt can afford what costs them nothing.
        if (price.conditional && game_.variable(price.variable).min < 0)
            enough = rules::combine(Op::either, rules::inverted(price.amount), std::move(enough));
        all = rules::all_of(std::move(all), std::move(enough));
    }
    return all;
}

Amount StepWriter::worth_taking(Clauses clauses) const {
    return rules::all_of(affordable(clauses), gives_something(game_, clauses));
}

void StepWriter::write(const WrittenRules& list) {
    int latch = rules::none;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto continues = [&](std::size_t each) {
            return each < list.size() && list[each].clauses[0].verb == Verb::otherwise;
        };
        if (!continues(i)) latch = continues(i + 1) ? hidden() : rules::none;
        if (!continues(i) && latch != rules::none) set(latch, rules::number(0));
        write(list[i].clauses, latch);
    }
}

void StepWriter::write(Clauses clauses, int latch) {
    for (; !clauses.empty(); clauses = clauses.subspan(1)) {
        const Clause& clause = clauses[0];
        switch (clause.verb) {
        case Verb::when: return write_if(clauses, latch);
        case Verb::otherwise:
            return guarded(rules::inverted(rules::variable(latch)), [&] { write(clauses.subspan(1), latch); });
        case Verb::may:
        case Verb::may_often: return write_question(clauses, latch);
        case Verb::go: add(rules::Leave{static_cast<int>(clause.target)}); break;
        case Verb::call: write(game_.named[clause.target].steps); break;
        case Verb::must:
        case Verb::say: break;
        default: write_change(clause);
        }
    }
}

void StepWriter::write_if(Clauses clauses, int latch) {
    const auto otherwise =
        static_cast<std::size_t>(std::ranges::find(clauses, Verb::otherwise, &Clause::verb) - clauses.begin());
    if (otherwise < clauses.size() && latch == rules::none) latch = hidden();
    if (latch != rules::none) set(latch, rules::inverted(rules::inverted(clauses[0].amount)));
    guarded(latch != rules::none ? rules::variable(latch) : clauses[0].amount,
            [&] { write(clauses.subspan(1, otherwise - 1), latch); });
    write(clauses.subspan(otherwise), latch);
}

void StepWriter::write_question(Clauses clauses, int latch) {
    auto label = std::ranges::find(program_.labels, clauses[0].text);
    if (label == program_.labels.end()) label = program_.labels.insert(label, clauses[0].text);
    const int question =
        add(rules::Ask{static_cast<int>(label - program_.labels.begin()), worth_taking(clauses.subspan(1))});
    const bool waited = std::exchange(waits_, false); // the answer was the word to roll
    write(clauses.subspan(1), latch);
    waits_ = waited;
    if (clauses[0].verb == Verb::may_often) add(rules::Jump{question});
    at<rules::Ask>(question).declined = here();
}

void StepWriter::write_change(const Clause& clause) {
    const Amount own = rules::variable(clause.variable);
    switch (clause.verb) {
    case Verb::gain:
    case Verb::lose:
    case Verb::pay:
        // What is held or not needs no arithmetic.
        if (game_.variable(clause.variable).is_mark() && clause.amount.op == Op::number && clause.amount.value > 0)
            return set(clause.variable, rules::number(clause.verb == Verb::gain ? 1 : 0));
        return set(clause.variable,
                   rules::combine(clause.verb == Verb::gain ? Op::add : Op::subtract, own, clause.amount));
    case Verb::lose_all:
        if (clause.variable != rules::none)
            return set(clause.variable, game_.variable(clause.variable).min < 0
                                            ? rules::combine(Op::least, own, rules::number(0))
                                            : rules::number(0));
        for (const int item : program_.variables_of(rules::Variable::Kind::item)) set(item, rules::number(0));
        return;
    default: return set(clause.variable, clause.amount);
    }
}

} // namespace tabook
