#include "filter/game/fight.hpp"

#include <algorithm>

namespace tabook {

using rules::Amount;
using rules::Op;

FightWriter::FightWriter(const Game& game, const std::vector<SectionRule>& rules, int index, StepWriter& steps)
    : game_(game), rules_(rules), fight_(rules::item(rules, index)), index_(index), steps_(steps),
      scores_(game.program.variables_of(rules::Variable::Kind::foe)), life_(scores_.back()) {
    for (const rules::Beginning& term : game.terms) scores_.push_back(term.variable);
}

void FightWriter::write(const std::function<void()>& write_text) {
    steps_.set(Game::round_number, rules::number(0));
    if (game_.target != rules::none) steps_.set_quietly(game_.target, rules::number(1));
    if (fight_.together)
        write_together(write_text);
    else
        for (int foe = 0; foe < rules::count(fight_.foes); ++foe) write_alone(foe, write_text);
    steps_.add(rules::EndFight{});
}

int FightWriter::value_of(int foe, std::size_t score) const {
    const Foe& own = rules::item(fight_.foes, foe);
    return score < own.scores.size() ? own.scores[score] : own.terms[score - own.scores.size()];
}

void FightWriter::begin_round() {
    steps_.set(Game::round_number, rules::combine(Op::add, rules::variable(Game::round_number), rules::number(1)));
}

void FightWriter::end_rounds(int top, const Amount& life) {
    steps_.add(rules::Unless{rules::inverted(life), top});
    for (const int blow : std::exchange(blows_, {})) steps_.at<rules::Unless>(blow).to = steps_.here();
}

void FightWriter::write_alone(int foe, const std::function<void()>& write_text) {
    steps_.add(rules::NextFoe{foe});
    for (std::size_t i = 0; i < scores_.size(); ++i) steps_.set(scores_[i], rules::number(value_of(foe, i)));
    if (rules::item(fight_.foes, foe).scores.back() == 0)
        blows_.push_back(steps_.add(rules::Unless{rules::variable(life_)}));
    const int top = steps_.here();
    begin_round();
    write_text();
    steps_.set_rule(index_, false);
    steps_.write_each(game_.round);
    end_rounds(top, rules::variable(life_));
}

void FightWriter::write_together(const std::function<void()>& write_text) {
    steps_.add(rules::NextFoe{0, true});
    picked_ = steps_.hidden(0, rules::count(fight_.foes));
    keep_changing_scores();
    blows_.push_back(steps_.add(rules::Unless{any_stands()}));
    const int top = steps_.here();
    begin_round();
    face_first();
    write_text();
    for (const int picking : pickings_) steps_.at<rules::Jump>(picking).to = steps_.here();
    steps_.set_rule(index_, false);
    for (int foe = 0; foe < rules::count(fight_.foes); ++foe)
        steps_.guarded(stands(foe), [&] {
            load(foe);
            if (game_.target != rules::none) steps_.set_quietly(game_.target, is_picked(foe));
            steps_.write_each(game_.round);
            store(foe);
        });
    if (game_.target != rules::none) steps_.set_quietly(game_.target, rules::number(1));
    end_rounds(top, any_stands());
}

void FightWriter::after_rule(int first) {
    if (!fight_.together) {
        if (steps_.has_set(life_, first)) blows_.push_back(steps_.add(rules::Unless{rules::variable(life_)}));
        return;
    }
    if (std::ranges::none_of(scores_, [&](int score) { return steps_.has_set(score, first); })) return;
    for (int foe = 0; foe < rules::count(fight_.foes); ++foe) steps_.guarded(is_picked(foe), [&] { store(foe); });
    blows_.push_back(steps_.add(rules::Unless{any_stands()}));
    face_first();
}

void FightWriter::keep_changing_scores() {
    std::set<int> changing{life_};
    const auto note = [&](const WrittenRule& rule) {
        game_.each_clause(rule, [&](const Clause& clause) { changing.insert(clause.variable); });
    };
    std::ranges::for_each(game_.round, note);
    std::ranges::for_each(rules_, note);
    for (int foe = 0; foe < rules::count(fight_.foes); ++foe)
        for (std::size_t i = 0; i < scores_.size(); ++i) {
            if (!changing.contains(scores_[i])) continue;
            const rules::Variable& score = game_.variable(scores_[i]);
            const int kept = kept_[{foe, scores_[i]}] = steps_.hidden(score.min, score.max);
            steps_.set(kept, rules::number(value_of(foe, i)));
        }
}

void FightWriter::load(int foe) {
    steps_.add(rules::Face{foe});
    for (std::size_t i = 0; i < scores_.size(); ++i) {
        const auto kept = kept_.find({foe, scores_[i]});
        steps_.set_quietly(scores_[i],
                           kept != kept_.end() ? rules::variable(kept->second) : rules::number(value_of(foe, i)));
    }
}

void FightWriter::store(int foe) {
    for (const int score : scores_)
        if (const auto kept = kept_.find({foe, score}); kept != kept_.end())
            steps_.set(kept->second, rules::variable(score));
}

/// The rules in the fight's text concern the first foe who stands.
void FightWriter::face_first() {
    std::vector<int> found;
    for (int foe = 0; foe < rules::count(fight_.foes); ++foe)
        steps_.guarded(stands(foe), [&] {
            steps_.set(picked_, rules::number(foe));
            load(foe);
            found.push_back(steps_.add(rules::Jump{}));
        });
    for (const int jump : found) steps_.at<rules::Jump>(jump).to = steps_.here();
}

Amount FightWriter::stands(int foe) const { return rules::variable(kept_.at({foe, life_})); }

Amount FightWriter::any_stands() const {
    Amount any = stands(0);
    for (int foe = 1; foe < rules::count(fight_.foes); ++foe)
        any = rules::combine(Op::either, std::move(any), stands(foe));
    return any;
}

Amount FightWriter::is_picked(int foe) const {
    return rules::combine(Op::equal, rules::variable(picked_), rules::number(foe));
}

std::vector<int> FightWriter::other_targets() const {
    std::vector<int> foes;
    for (int foe = 1; fight_.together && foe < rules::count(fight_.foes); ++foe) foes.push_back(foe);
    return foes;
}

Amount FightWriter::can_target(int foe) const { return rules::all_of(stands(foe), rules::inverted(is_picked(foe))); }

void FightWriter::target(int foe) {
    steps_.set(picked_, rules::number(foe));
    pickings_.push_back(steps_.add(rules::Jump{}));
}

} // namespace tabook
