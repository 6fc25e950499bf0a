#include "filter/game/scene.hpp"

#include "filter/game/alternatives.hpp"
#include "filter/game/fight.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

using rules::Amount;
using rules::none;
using rules::Option;
using Form = SectionRule::Form;
using Verb = Clause::Verb;

/// Goes down one section as a reader does. Choices and offers gather until something compulsory gives them up.
class SceneWriter {
  public:
    SceneWriter(const Book& book, const Section& section, bool uses_crowd, StepWriter& steps, Diagnostics& diagnostics)
        : book_(book), section_(section), uses_crowd_(uses_crowd), steps_(steps), diagnostics_(diagnostics) {}

    void write() {
        read(section_.body);
        for (const Choice& choice : section_.choices)
            if (choice.way == Choice::Way::secret) {
                Clauses needs = choice.rule == none ? Clauses() : rule_at(choice.rule).clauses;
                add_way(Option::Kind::secret, choice.target, choice.rule, StepWriter::take_conditions(needs));
            }
        stand(none);
    }

  private:
    [[nodiscard]] const SectionRule& rule_at(int index) const {
        return section_.rules[static_cast<std::size_t>(index)];
    }

    void read(const Nodes& nodes) {
        for (const Node& node : nodes) {
            if (!node.editions.has(Edition::site)) continue;
            const auto* link = node.as<Link>();
            if (const auto* rule = node.as<Rule>())
                read_rule(static_cast<int>(rule->index), node);
            else if (const auto* riddle = node.as<RiddleBlock>())
                read_riddle(section_.riddles[riddle->index]);
            else if (link != nullptr && link->leads_on())
                add_way(Option::Kind::choice, scene_of(*link), none);
            else
                read(node.children);
        }
    }

    [[nodiscard]] std::size_t scene_of(const Link& link) const {
        return link.crossing ? book_.sections.size() + *link.crossing : link.target.index;
    }

    void read_rule(int index, const Node& node) {
        const SectionRule& rule = rule_at(index);
        if (rule.form == Form::choice) return read_choice(index, scene_of(*node.children[0].as<Link>()));
        if (rule.form == Form::ware) return;
        if (rule.form == Form::block) return read_block(index, node);
        if (rule.form == Form::fight) return read_fight(index, node);
        if (is_offer(rule)) return read_offer(index);
        read_compulsory(index);
    }

    void leave(std::size_t section) { steps_.add(rules::Leave{static_cast<int>(section)}); }

    void add_way(Option::Kind kind, std::size_t target, int rule, const Amount& open = rules::number(1)) {
        waiting_.push_back({{kind, rules::all_of(gate_, open), 0, rule}, [this, target] { leave(target); }});
    }

    void read_riddle(const Riddle& riddle) {
        std::set<std::size_t> targets;
        const auto add_links = [&](const Remark& remark) {
            walk(remark.inlines, [&](const Node& node) {
                if (const auto* link = node.as<Link>(); link != nullptr && link->is_choice())
                    targets.insert(link->target.index);
            });
        };
        std::ranges::for_each(riddle.hints, add_links);
        for (const Answer& answer : riddle.answers)
            if (answer.reply)
                add_links(*answer.reply);
            else
                targets.insert(answer.target);
        for (const std::size_t target : targets) add_way(Option::Kind::answer, target, none);
    }

    void read_choice(int index, std::size_t target) {
        const SectionRule& rule = rule_at(index);
        const std::vector<Clause> effects = effects_of(rule);
        Amount terms = steps_.affordable(effects);
        for (const Clause& clause : rule.clauses)
            if (clause.verb == Verb::when) terms = rules::all_of(std::move(terms), clause.amount);
        const auto write = [this, target, effects, flees = fight_ && !rule.has(Verb::must)] {
            if (flees) steps_.write_each(book_.game->flee);
            steps_.write(effects);
            steps_.fit();
            leave(target);
        };
        Waiting choice{{Option::Kind::choice, rules::all_of(gate_, terms), 0, index},
                       write,
                       divs_,
                       terms != rules::number(1),
                       rule.has(Verb::otherwise)};
        if (choice.has_terms || rule.has(Verb::when) || rule.has(Verb::call))
            remember(choice.option.open, choice.otherwise);
        waiting_.push_back(std::move(choice));
        if (!rule.has(Verb::must)) return;
        const Amount open = open_among(waiting_, waiting_.back());
        waiting_.pop_back();
        stand(index);
        steps_.set_rule(index, true);
        steps_.guarded(open, write);
    }

    void remember(const Amount& held, bool continues) {
        held_ = continues ? rules::combine(rules::Op::either, held_, held) : held;
    }

    /// Takes the `else` and the `if`s off the front of a rule, and gives what they come to.
    Amount take_opening(Clauses& clauses) {
        const bool continues = clauses[0].verb == Verb::otherwise;
        const Amount earlier = continues ? rules::inverted(held_) : rules::number(1);
        clauses = clauses.subspan(continues ? 1 : 0);
        const Amount own = StepWriter::take_conditions(clauses);
        remember(own, continues);
        return rules::all_of(earlier, own);
    }

    /// `clauses` begin with `may`.
    void add_offer(int index, Clauses clauses, Amount open) {
        // A fight's offers are written out for each foe, but are taken once.
        const bool once = clauses[0].verb == Verb::may;
        if (once && !taken_.contains(index)) taken_[index] = steps_.hidden();
        const int taken = taken_.contains(index) ? taken_[index] : none;
        clauses = clauses.subspan(1);
        if (std::ranges::find(clauses, Verb::otherwise, &Clause::verb) == clauses.end())
            open = rules::all_of(std::move(open), StepWriter::take_conditions(clauses));
        open = rules::all_of(rules::all_of(gate_, std::move(open)), steps_.worth_taking(clauses));
        if (room_ != rules::number(1))
            open = rules::all_of(std::move(open),
                                 once ? room_ : rules::combine(rules::Op::either, rules::variable(taken), room_));
        if (once) open = rules::all_of(rules::inverted(rules::variable(taken)), std::move(open));
        waiting_.push_back({{Option::Kind::offer, std::move(open), 0, index}, [this, clauses, taken] {
                                if (taken != none) steps_.set(taken, rules::number(1));
                                write_rule([&] { steps_.write(clauses); });
                            }});
    }

    void read_offer(int index) {
        Clauses clauses = rule_at(index).clauses;
        const Amount before = held_;
        Amount open = take_opening(clauses);
        // An `if` right after the `may` is one of its terms too, and a later `else` answers it.
        Clauses terms = clauses.subspan(1);
        if (std::ranges::find(terms, Verb::otherwise, &Clause::verb) == terms.end()) {
            held_ = before;
            remember(rules::all_of(open, StepWriter::take_conditions(terms)),
                     rule_at(index).clauses[0].verb == Verb::otherwise);
        }
        add_offer(index, clauses, std::move(open));
    }

    void read_compulsory(int index) {
        const SectionRule& rule = rule_at(index);
        stand(index);
        steps_.set_rule(index, true);
        // What follows `may` is an offer, which stands among the choices below.
        const auto may = std::ranges::find_if(rule.clauses, &Clause::is_offer);
        const bool offers =
            may != rule.clauses.end() &&
            std::none_of(may, rule.clauses.end(), [](const Clause& clause) { return clause.verb == Verb::otherwise; });
        std::vector<Clause> clauses(rule.clauses.begin(), offers ? may : rule.clauses.end());
        const int reached = offers ? steps_.hidden() : none;
        if (offers) {
            steps_.set(reached, rules::number(0));
            clauses.push_back({Verb::let, reached});
        }
        const bool continues = rule.clauses[0].verb == Verb::otherwise;
        const int latch = continues || (rule.has(Verb::when) && has_else_after(index)) ? steps_.hidden() : none;
        if (latch != none) steps_.set(latch, continues ? rules::as_truth(held_) : rules::number(0));
        write_rule([&] { steps_.guarded(gate_, [&] { steps_.write(clauses, latch); }); });
        if (latch != none) held_ = rules::variable(latch);
        if (offers) add_offer(index, Clauses(may, rule.clauses.end()), rules::variable(reached));
    }

    [[nodiscard]] bool has_else_after(int index) const {
        return std::any_of(section_.rules.begin() + index + 1, section_.rules.end(), [](const SectionRule& rule) {
            return rule.form != Form::choice && rule.has(Verb::otherwise);
        });
    }

    [[nodiscard]] bool holds_compulsory(const Nodes& nodes) const {
        return std::ranges::any_of(nodes, [&](const Node& node) {
            if (!node.editions.has(Edition::site)) return false;
            const SectionRule* rule = node.is<Rule>() ? &section_.rules[node.as<Rule>()->index] : nullptr;
            if (rule == nullptr || rule->form == Form::block || rule->form == Form::ware)
                return holds_compulsory(node.children);
            return rule->form == Form::choice ? rule->has(Verb::must) : !is_offer(*rule);
        });
    }

    void read_block(int index, const Node& node) {
        std::vector<Clause> own = rule_at(index).clauses;
        const Amount room = room_;
        for (const Clause& clause : own)
            if (clause.verb == Verb::choose)
                room_ =
                    rules::all_of(room_, rules::combine(rules::Op::less, taken_among(node.children), clause.amount));
        std::erase_if(own, [](const Clause& clause) { return clause.verb == Verb::choose; });
        Clauses clauses = own;
        Amount holds = own.empty() ? rules::number(1) : take_opening(clauses);
        if (holds_compulsory(node.children)) {
            // Its rules may change what it asks, so that is settled as the reader enters it.
            stand(index);
            steps_.set_rule(index, false);
            holds = settled(holds);
            held_ = settled(held_);
            steps_.add(rules::Show{rules::all_of(gate_, holds)});
        } else {
            shown_.emplace_back(index, rules::all_of(gate_, holds));
        }
        const Amount held = held_;
        const Amount outer = std::exchange(gate_, rules::all_of(gate_, holds));
        divs_.push_back(index);
        read(node.children);
        divs_.pop_back();
        gate_ = outer;
        held_ = held;
        room_ = room;
    }

    /// How many of the offers within have been taken.
    Amount taken_among(const Nodes& nodes) {
        Amount sum = rules::number(0);
        walk(nodes, [&](const Node& node) {
            const int index = node.is<Rule>() ? static_cast<int>(node.as<Rule>()->index) : none;
            if (index == none || std::ranges::none_of(rule_at(index).clauses, &Clause::is_offer)) return;
            if (!taken_.contains(index)) taken_[index] = steps_.hidden();
            sum = rules::combine(rules::Op::add, std::move(sum), rules::variable(taken_[index]));
        });
        return sum;
    }

    Amount settled(const Amount& condition) {
        const int latch = steps_.hidden();
        steps_.set(latch, rules::as_truth(condition));
        return rules::variable(latch);
    }

    void read_fight(int index, const Node& node) {
        stand(index);
        steps_.set_rule(index, false);
        steps_.guarded(gate_, [&] {
            const Amount outer = std::exchange(gate_, rules::number(1));
            fight_.emplace(*book_.game, section_.rules, index, steps_).write([&] {
                read(node.children);
                for (const int foe : fight_->other_targets()) add_target(foe);
                stand(index);
            });
            fight_.reset();
            gate_ = outer;
        });
    }

    void add_target(int foe) {
        waiting_.push_back({{Option::Kind::target, fight_->can_target(foe), 0, fight_->rule(), foe},
                            [this, foe] { fight_->target(foe); }});
    }

    /// One whole rule.
    void write_rule(const std::function<void()>& write) {
        const int first = steps_.here();
        write();
        steps_.fit();
        if (fight_) fight_->after_rule(first);
    }

    /// Offers what has gathered, before the rule `next`, or at the foot.
    void stand(int next) {
        std::vector<Waiting> waiting = std::exchange(waiting_, {});
        const bool choices =
            std::ranges::any_of(waiting, [](const Waiting& each) { return each.option.kind != Option::Kind::offer; });
        // A foot must not betray a secret way by what can be used there.
        const bool usable = !fight_ && (choices || next == none);
        const int again = steps_.here();
        steps_.set_rule(none, false);
        if (usable && uses_crowd_) steps_.add(rules::Drop{});
        for (auto& [rule, holds] : std::exchange(shown_, {})) {
            steps_.set_rule(rule, false);
            steps_.add(rules::Show{std::move(holds)});
        }
        if (waiting.empty() && next != none && !(fight_ && next == fight_->rule())) return;
        steps_.set_rule(next, false);
        const int stand = steps_.add(rules::Stand{again, usable});
        check_alternatives(waiting, section_, diagnostics_);
        for (Waiting& each : waiting) {
            each.option.open = open_among(waiting, each);
            each.option.to = steps_.here();
            steps_.at<rules::Stand>(stand).options.push_back(each.option);
            steps_.set_rule(each.option.rule, false);
            each.write();
            if (each.option.kind == Option::Kind::offer) steps_.add(rules::Jump{again});
        }
        if (next != none) steps_.at<rules::Stand>(stand).onward = steps_.here();
    }

    const Book& book_;
    const Section& section_;
    bool uses_crowd_;
    StepWriter& steps_;
    Diagnostics& diagnostics_;
    std::vector<Waiting> waiting_;
    std::vector<std::pair<int, Amount>> shown_; // conditional divs that stop no one
    Amount gate_ = rules::number(1);            // of the divs that the reader is in
    Amount held_ = rules::number(1);            // whether the `if` held that an `else` would follow
    std::map<int, int> taken_;                  // the variable of each offer that is for once, or within a `choose`
    std::vector<int> divs_;                     // the rules of those that the reader is in
    Amount room_ = rules::number(1);            // whether the `choose` that the reader is in allows one more
    std::optional<FightWriter> fight_;
};

} // namespace

void write_scene(const Book& book, const Section& section, bool uses_crowd, StepWriter& steps,
                 Diagnostics& diagnostics) {
    SceneWriter(book, section, uses_crowd, steps, diagnostics).write();
}

} // namespace tabook
