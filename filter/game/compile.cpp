#include "filter/game/compile.hpp"

#include "filter/game/alternatives.hpp"
#include "filter/game/steps.hpp"
#include "filter/model/graph.hpp"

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
    SceneWriter(const Game& game, const Section& section, StepWriter& steps, Diagnostics& diagnostics)
        : game_(game), section_(section), steps_(steps), diagnostics_(diagnostics) {}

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
            else if (link != nullptr && link->is_choice())
                add_way(Option::Kind::choice, link->target.index, none);
            else
                read(node.children);
        }
    }

    void read_rule(int index, const Node& node) {
        const SectionRule& rule = rule_at(index);
        if (rule.form == Form::choice) return read_choice(index, node.children[0].as<Link>()->target.index);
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
        const auto write = [this, target, effects] {
            steps_.write(effects);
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
        const int taken = once ? taken_[index] : none;
        clauses = clauses.subspan(1);
        if (std::ranges::find(clauses, Verb::otherwise, &Clause::verb) == clauses.end())
            open = rules::all_of(std::move(open), StepWriter::take_conditions(clauses));
        open = rules::all_of(rules::all_of(gate_, std::move(open)), steps_.worth_taking(clauses));
        if (taken != none) open = rules::all_of(rules::inverted(rules::variable(taken)), std::move(open));
        waiting_.push_back({{Option::Kind::offer, std::move(open), 0, index}, [this, clauses, taken] {
                                if (taken != none) steps_.set(taken, rules::number(1));
                                write_in_fight([&] { steps_.write(clauses); });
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
        if (latch != none) steps_.set(latch, continues ? rules::inverted(rules::inverted(held_)) : rules::number(0));
        write_in_fight([&] { steps_.guarded(gate_, [&] { steps_.write(clauses, latch); }); });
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
            if (rule == nullptr || rule->form == Form::block) return holds_compulsory(node.children);
            return rule->form == Form::choice ? rule->has(Verb::must) : !is_offer(*rule);
        });
    }

    void read_block(int index, const Node& node) {
        Clauses clauses = rule_at(index).clauses;
        Amount holds = take_opening(clauses);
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
    }

    Amount settled(const Amount& condition) {
        const int latch = steps_.hidden();
        steps_.set(latch, rules::inverted(rules::inverted(condition)));
        return rules::variable(latch);
    }

    void read_fight(int index, const Node& node) {
        stand(index);
        steps_.set_rule(index, false);
        steps_.guarded(gate_, [&] {
            const Amount outer = std::exchange(gate_, rules::number(1));
            const std::vector<Foe>& foes = rule_at(index).foes;
            fight_ = index;
            steps_.set(Game::round_number, rules::number(0));
            for (std::size_t i = 0; i < foes.size(); ++i) write_rounds(foes[i], static_cast<int>(i), node);
            steps_.add(rules::EndFight{});
            fight_ = none;
            gate_ = outer;
        });
    }

    void write_rounds(const Foe& foe, int number, const Node& node) {
        const std::vector<int> scores = game_.program.variables_of(rules::Variable::Kind::foe);
        steps_.add(rules::NextFoe{number});
        for (std::size_t i = 0; i < scores.size(); ++i) steps_.set(scores[i], rules::number(foe.scores[i]));
        life_ = scores.back();
        if (foe.scores.back() == 0) blows_.push_back(steps_.add(rules::Unless{rules::variable(life_)}));
        const int top = steps_.here();
        steps_.set(Game::round_number,
                   rules::combine(rules::Op::add, rules::variable(Game::round_number), rules::number(1)));
        read(node.children);
        stand(fight_);
        steps_.set_rule(fight_, false);
        steps_.write(game_.round);
        steps_.add(rules::Unless{rules::inverted(rules::variable(life_)), top});
        for (const int blow : std::exchange(blows_, {})) steps_.at<rules::Unless>(blow).to = steps_.here();
    }

    /// A foe whom these steps leave at 0 is beaten, and fights no round.
    void write_in_fight(const std::function<void()>& write) {
        const int first = steps_.here();
        write();
        if (fight_ != none && steps_.has_set(life_, first))
            blows_.push_back(steps_.add(rules::Unless{rules::variable(life_)}));
    }

    /// Offers what has gathered, before the rule `next`, or at the foot.
    void stand(int next) {
        const int again = steps_.here();
        for (auto& [rule, holds] : std::exchange(shown_, {})) {
            steps_.set_rule(rule, false);
            steps_.add(rules::Show{std::move(holds)});
        }
        if (waiting_.empty() && next != none && next != fight_) return;
        std::vector<Waiting> waiting = std::exchange(waiting_, {});
        const bool choices =
            std::ranges::any_of(waiting, [](const Waiting& each) { return each.option.kind != Option::Kind::offer; });
        // A foot must not betray a secret way by what can be used there.
        const bool usable = fight_ == none && (choices || next == none);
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

    const Game& game_;
    const Section& section_;
    StepWriter& steps_;
    Diagnostics& diagnostics_;
    std::vector<Waiting> waiting_;
    std::vector<std::pair<int, Amount>> shown_; // conditional divs that stop no one
    Amount gate_ = rules::number(1);            // of the divs that the reader is in
    Amount held_ = rules::number(1);            // whether the `if` held that an `else` would follow
    std::map<int, int> taken_;                  // the variable of each offer that is for once
    std::vector<int> divs_;                     // the rules of those that the reader is in
    int fight_ = none;
    int life_ = none;        // the foe's last score
    std::vector<int> blows_; // the steps that leave this foe's rounds
};

} // namespace

bool counts_visits(const Book& book, const Section& section) {
    bool asks = false;
    for (const SectionRule& rule : section.rules)
        book.game->each_clause(rule, [&](const Clause& clause) { asks |= rules::reads(clause.amount, Game::first); });
    return asks;
}

rules::Program compile_game(const Book& book) {
    Diagnostics told_already;
    return compile_game(book, told_already);
}

rules::Program compile_game(const Book& book, Diagnostics& diagnostics) {
    using End = rules::Scene::End;
    const Game plain;
    const Game& game = book.game ? *book.game : plain;
    rules::Program program = game.program;
    program.start = static_cast<int>(book.start);
    for (const Matter& matter : book.matter)
        for (const Choice& choice : matter.choices)
            if (choice.target != book.start) program.other_starts.push_back(static_cast<int>(choice.target));
    StepWriter steps(game, program);

    for (std::size_t i = 0; i < game.entries.size(); ++i) {
        const WrittenRules& use = game.entries[i].use;
        if (use.empty()) continue;
        Clauses opening = use[0].clauses;
        Amount open = rules::combine(rules::Op::at_least, rules::variable(static_cast<int>(i)), rules::number(1));
        if (use.size() == 1 && !use[0].has(Verb::otherwise))
            open = rules::all_of(std::move(open), StepWriter::take_conditions(opening));
        steps.begin(use[0].place);
        steps.write(use);
        open = rules::all_of(std::move(open), steps.affordable(opening));
        // Whether a use gives anything depends on all its rules.
        std::vector<Clause> all(opening.begin(), opening.end());
        for (const WrittenRule& rule : std::span(use).subspan(1))
            all.insert(all.end(), rule.clauses.begin(), rule.clauses.end());
        program.uses.push_back(
            {static_cast<int>(i), rules::all_of(std::move(open), gives_something(game, all)), steps.finish()});
    }
    steps.keep_hidden();

    for (const Section& section : book.sections) {
        const bool ending = is_ending(book, section, Edition::site);
        steps.begin(section.place);
        if (counts_visits(book, section)) {
            const auto seen = static_cast<int>(program.variables.size());
            program.variables.push_back({rules::Variable::Kind::seen, section.first_name(), 0, 1});
            steps.set(Game::first, rules::inverted(rules::variable(seen)));
            steps.set(seen, rules::number(1));
        }
        if (!ending) steps.write(game.each_section);
        SceneWriter(game, section, steps, diagnostics).write();
        program.scenes.push_back({steps.finish(), !ending                                ? End::no
                                                  : section.fate == Section::Fate::death ? End::death
                                                                                         : End::plain});
    }
    for (const std::size_t section : winning_sections(book)) program.scenes[section].end = End::victory;
    return program;
}

} // namespace tabook
