#include "filter/game/steps.hpp"

#include "filter/base/diagnostic.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {

using rules::Amount;
using rules::Op;
using Verb = Clause::Verb;

StepWriter::StepWriter(const Game& game, rules::Program& program) : game_(game), program_(program) {
    for (const rules::ItemKind& kind : program.kinds) {
        if (!kind.limit) continue;
        for (const rules::Member& member : *kind.members) filling_.insert(member.variable);
        rules::each_variable(*kind.limit, [&](int variable) { limiting_.insert(program.score_behind(variable)); });
    }
}

void StepWriter::begin(Place place) {
    code_.clear();
    hidden_used_.clear();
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

int StepWriter::hidden(int min, int max) {
    std::vector<int>& pool = hidden_[{min, max}];
    std::size_t& used = hidden_used_[{min, max}];
    if (used == pool.size()) {
        pool.push_back(rules::count(program_.variables));
        program_.variables.push_back({.min = min, .max = max});
    }
    return pool[used++];
}

int StepWriter::tally() {
    if (tally_ == rules::none) {
        tally_ = rules::count(program_.variables);
        program_.variables.push_back({.key = "how many"});
    }
    return tally_;
}

void StepWriter::fit() {
    if (std::exchange(crowded_, false)) add(rules::Drop{});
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
    const std::vector<Price> prices = prices_of(game_, clauses, place_);
    for (Price price : prices) {
        if (price.kind != rules::none) {
            // What is paid by name cannot be paid again as one of its kind.
            for (const Price& other : prices)
                if (other.kind == rules::none && std::ranges::count(game_.entry(other.variable).kinds, price.kind) > 0)
                    price.amount = rules::combine(Op::add, std::move(price.amount), other.amount);
            all = rules::all_of(std::move(all),
                                rules::combine(Op::at_least, program_.of_kind(Op::things, price.kind), price.amount));
            continue;
        }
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

void StepWriter::write_list(const WrittenRules& list, bool fits) {
    int latch = rules::none;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto continues = [&](std::size_t each) {
            return each < list.size() && list[each].clauses[0].verb == Verb::otherwise;
        };
        if (!continues(i)) latch = continues(i + 1) ? hidden() : rules::none;
        if (!continues(i) && latch != rules::none) set(latch, rules::number(0));
        write(list[i].clauses, latch);
        if (fits) fit();
    }
}

void StepWriter::write_gift(const WrittenRules& list) {
    for (const int score : program_.variables_of(rules::Variable::Kind::score))
        if (moves_start(game_, list, score)) starting_.insert(score);
    write(list);
    starting_.clear();
}

bool StepWriter::write_use(const WrittenRules& list) {
    in_use_ = true;
    write(list);
    in_use_ = false;
    return std::exchange(crowded_, false);
}

void StepWriter::write_leave(std::size_t section) {
    if (crowded_ && !in_use_) add(rules::Drop{});
    add(rules::Leave{static_cast<int>(section)});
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
        case Verb::go: write_leave(clause.target); break;
        case Verb::note: write_note(clause); break;
        case Verb::go_back:
            for (const Notable& notable : game_.notables)
                guarded(rules::variable(notable.variable), [&] { write_leave(notable.section); });
            break;
        case Verb::call: write(game_.named[clause.target].steps); break;
        case Verb::must:
        case Verb::choose:
        case Verb::say: break;
        default: write_change(clause);
        }
    }
}

void StepWriter::write_if(Clauses clauses, int latch) {
    const auto otherwise =
        static_cast<std::size_t>(std::ranges::find(clauses, Verb::otherwise, &Clause::verb) - clauses.begin());
    if (otherwise < clauses.size() && latch == rules::none) latch = hidden();
    if (latch != rules::none) set(latch, rules::as_truth(clauses[0].amount));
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

void StepWriter::write_note(const Clause& clause) {
    for (const Notable& other : game_.notables)
        if (other.variable != clause.variable) set_quietly(other.variable, rules::number(0));
    set(clause.variable, rules::number(1));
}

void StepWriter::write_drops(const Clause& clause) {
    const Amount held = program_.of_kind(Op::things, clause.kind);
    if (clause.amount == rules::number(1)) return guarded(held, [&] { add(rules::Drop{clause.kind}); });
    const Amount left = rules::variable(tally());
    set(tally(), clause.amount);
    const int top = here();
    guarded(rules::all_of(rules::combine(Op::greater, left, rules::number(0)), held), [&] {
        add(rules::Drop{clause.kind});
        set_quietly(tally(), rules::combine(Op::subtract, left, rules::number(1)));
        add(rules::Jump{top});
    });
}

void StepWriter::write_with_start(const Clause& clause) {
    Amount amount = clause.amount;
    if (amount.op != Op::number) {
        set(tally(), std::move(amount));
        amount = rules::variable(tally());
    }
    std::vector variables{rules::start_of(clause.variable), clause.variable};
    if (clause.verb == Verb::lose) std::ranges::reverse(variables); // or the falling start would take the score along
    for (const int variable : variables)
        set(variable, clause.verb == Verb::set ? amount
                                               : rules::combine(clause.verb == Verb::gain ? Op::add : Op::subtract,
                                                                rules::variable(variable), amount));
}

void StepWriter::note_crowding(const Clause& clause) {
    const bool lowers = clause.verb == Verb::lose_all || clause.kind != rules::none ||
                        ((clause.verb == Verb::lose || clause.verb == Verb::pay) && clause.amount.op == Op::number &&
                         clause.amount.value >= 0);
    for (const int variable : game_.changed_by(clause))
        crowded_ =
            crowded_ || limiting_.contains(program_.score_behind(variable)) || (!lowers && filling_.contains(variable));
}

void StepWriter::write_change(const Clause& clause) {
    note_crowding(clause);
    if (clause.kind != rules::none && clause.verb != Verb::lose_all) return write_drops(clause);
    if (starting_.contains(clause.variable) && changes_start(clause)) return write_with_start(clause);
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
        for (const int item : game_.changed_by(clause)) set(item, rules::number(0));
        return;
    default: return set(clause.variable, clause.amount);
    }
}

} // namespace tabook
