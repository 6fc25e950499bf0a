#include "filter/checks/reach.hpp"

#include <algorithm>
#include <utility>

namespace tabook {
namespace {

/// The steps that a section's text shows, and those that the reader's own decisions lead to.
std::vector<bool> own_steps(const rules::Code& code, const Section* section) {
    std::vector<bool> own(code.size());
    for (std::size_t at = 0; section != nullptr && at < code.size(); ++at) {
        const rules::Step& step = code[at];
        const SectionRule* rule = step.rule == rules::none ? nullptr : &rules::item(section->rules, step.rule);
        own[at] = step.is<rules::Stand>() || step.is<rules::NextFoe>() || step.is<rules::Face>() ||
                  step.is<rules::Show>() ||
                  (rule != nullptr && rule->form != SectionRule::Form::fight && !rule->has(Clause::Verb::call) &&
                   !rule->has(Clause::Verb::go_back));
    }
    for (const rules::Option& option : rules::options_in(code))
        if (rules::item(code, option.to).is<rules::Leave>() && option.kind != rules::Option::Kind::offer)
            own[static_cast<std::size_t>(option.to)] = true;
    return own;
}

/// Goes once down some code, and finds the steps that no way leads to.
class Sweep {
  public:
    Sweep(const rules::Program& program, const rules::Ranges& ranges) : program_(program), ranges_(ranges) {}

    BarredSteps run(const rules::Code& code, const Section* section) && {
        const std::vector<bool> own = own_steps(code, section);
        const std::set<int> loops = loop_heads(code);
        BarredSteps barred;
        ways_[0] = {};
        for (int at = 0; at < rules::count(code); ++at) {
            auto arriving = ways_.extract(at);
            Way way = arriving ? std::move(arriving.mapped()) : Way{.open = false};
            const bool is_own = own[static_cast<std::size_t>(at)];
            if (is_own) way = {};
            if (loops.contains(at)) way.known.clear();
            if (!way.open) barred[at] = way.causes;
            pass(rules::item(code, at), at, std::move(way), is_own);
        }
        return barred;
    }

  private:
    struct Known {
        rules::Range range;
        std::set<int> causes; // the lasting variables that it depends on
    };
    /// How a step is come to.
    struct Way {
        bool open = true;
        std::set<int> causes{};       // why it is not
        std::map<int, Known> known{}; // of the passing variables; any other may be anything
    };

    static std::set<int> loop_heads(const rules::Code& code) {
        std::set<int> heads;
        for (int at = 0; at < rules::count(code); ++at) {
            const rules::Step& step = rules::item(code, at);
            if (const auto* jump = step.as<rules::Jump>(); jump != nullptr && jump->to <= at) heads.insert(jump->to);
            if (const auto* test = step.as<rules::Unless>(); test != nullptr && test->to <= at) heads.insert(test->to);
        }
        return heads;
    }

    Known value_of(const rules::Amount& amount, const Way& way) {
        std::set<int> causes = way.causes;
        rules::each_variable(amount, [&](int variable) {
            if (!program_.variable(variable).is_passing()) return static_cast<void>(causes.insert(variable));
            const auto found = way.known.find(variable);
            rules::item(ranges_, variable) = found == way.known.end() ? rules::anything : found->second.range;
            if (found != way.known.end()) causes.insert(found->second.causes.begin(), found->second.causes.end());
        });
        return {rules::range_of(amount, ranges_, program_), std::move(causes)};
    }

    /// What is known where two ways meet. A barred one adds no values, but would if its causes were lifted.
    static Way joined(Way first, Way second) {
        if (!first.open) std::swap(first, second);
        if (!first.open) first.causes.merge(std::set(second.causes));
        Way way{first.open, std::move(first.causes)};
        for (auto& [variable, known] : first.known) {
            const auto found = second.known.find(variable);
            const Known other = found != second.known.end() ? found->second : Known{rules::anything, second.causes};
            if (second.open == first.open) known.range = rules::hull(known.range, other.range);
            if (other.range != known.range) known.causes.insert(second.causes.begin(), second.causes.end());
            known.causes.insert(other.causes.begin(), other.causes.end());
            way.known.emplace(variable, std::move(known));
        }
        return way;
    }

    void lead(int to, Way way) {
        const auto found = ways_.find(to);
        ways_[to] = found == ways_.end() ? std::move(way) : joined(std::move(found->second), std::move(way));
    }

    void branch(const rules::Unless& test, int at, const Way& way, bool is_own) {
        const Known value = is_own ? Known{rules::anything, {}} : value_of(test.condition, way);
        const auto way_if = [&](bool can) { return can || !way.open ? way : Way{false, value.causes, way.known}; };
        lead(at + 1, way_if(value.range != rules::exactly(0)));
        lead(test.to, way_if(value.range.holds(0)));
    }

    void pass(const rules::Step& step, int at, Way way, bool is_own) {
        step.visit(
            [&](const rules::Set& set) {
                if (program_.variable(set.variable).is_passing()) remember(set, way);
                lead(at + 1, std::move(way));
            },
            [&](const rules::Unless& test) { branch(test, at, way, is_own); },
            [&](const rules::Jump& jump) { lead(jump.to, std::move(way)); }, [](const rules::Leave&) {},
            [&](const rules::Stand& stand) {
                for (const rules::Option& option : stand.options) lead(option.to, way);
                lead(stand.onward, way);
            },
            [&](const rules::Ask& ask) {
                lead(at + 1, way);
                lead(ask.declined, way);
            },
            [&](const rules::Drop&) { lead(at + 1, std::move(way)); },
            [&]<rules::Display Kind>(const Kind&) { lead(at + 1, std::move(way)); });
    }

    void remember(const rules::Set& set, Way& way) {
        Known value = value_of(set.amount, way);
        const rules::Range bounds{program_.variable(set.variable).min, program_.variable(set.variable).max};
        value.range = {bounds.nearest(value.range.low), bounds.nearest(value.range.high)};
        way.known.insert_or_assign(set.variable, std::move(value));
    }

    const rules::Program& program_;
    rules::Ranges ranges_;
    std::map<int, Way> ways_; // by the step that they lead to
};

const Game& game_or_none(const Book& book) {
    static const Game none;
    return book.game ? *book.game : none;
}

/// Adds the sections whose numbers a text gives away.
void add_numbers_in(const Nodes& nodes, std::set<std::size_t>& told) {
    walk(nodes, [&](const Node& node) {
        if (const auto* link = node.as<Link>(); link != nullptr && link->form == Link::Form::number)
            told.insert(link->target.index);
    });
}

void add_numbers_in(const Section& section, std::set<std::size_t>& told) {
    add_numbers_in(section.body, told);
    each_remark(section, [&](const Remark& remark) { add_numbers_in(remark.inlines, told); });
}

/// The sections whose numbers the story gives away only elsewhere. Solutions at the back are no part of the story.
std::set<std::size_t> numbers_told_elsewhere(const Book& book, const std::vector<bool>& sections) {
    std::set<std::size_t> here;
    std::set<std::size_t> elsewhere;
    for (std::size_t i = 0; i < sections.size(); ++i) add_numbers_in(book.sections[i], sections[i] ? here : elsewhere);
    for (const Matter& matter : book.matter)
        if (!book.is_back(matter))
            add_numbers_in(matter.body, book.is_front(matter) || sections[matter.before] ? here : elsewhere);
    for (const std::size_t section : here) elsewhere.erase(section);
    return elsewhere;
}

} // namespace

Reach::Reach(const Book& book, std::vector<bool> sections, Editions editions)
    : game_(game_or_none(book)), book_(book), sections_(std::move(sections)), bounds_(rules::bounds_of(game_.program)),
      ranges_(rules::hero_ranges(game_.program)) {
    if (!book.game) return;
    const rules::Program& program = game_.program;
    admit_scores_kept_by_hand();
    for (rules::Ranges before; before != ranges_;) {
        before = ranges_;
        for (std::size_t i = 0; i < sections_.size(); ++i) {
            if (!sections_[i]) continue;
            follow(program.scenes[i].code, barred_in(i), &book.sections[i]);
            if (editions.has(Edition::print)) follow_unplayed_rules(book.sections[i], program.scenes[i].code);
        }
        for (const rules::Use& use : program.uses)
            if (can_hold(use.variable)) follow(use.code, barred_in(use), nullptr);
    }
    for (const int score : lowered_)
        if (const int zero = program.variable(score).zero; zero != rules::none && can_hold(score))
            targets_.insert(static_cast<std::size_t>(zero));
}

void Reach::admit_scores_kept_by_hand() {
    const rules::Program& program = game_.program;
    std::set<int> ruled;
    const auto note = [&](const rules::Code& code, int but) {
        for (const rules::Step& step : code)
            if (const auto* set = step.as<rules::Set>(); set != nullptr && set->variable != but)
                ruled.insert(program.score_behind(set->variable));
    };
    for (const rules::Scene& scene : program.scenes) note(scene.code, rules::none);
    for (const rules::Use& use : program.uses) note(use.code, use.variable);
    for (const int score : program.variables_of(rules::Variable::Kind::score))
        if (!ruled.contains(score)) admit({score, rules::item(bounds_, score), true});
}

std::vector<std::size_t> Reach::secret_targets() const {
    std::vector<std::size_t> targets;
    if (!has_secret_ways(book_)) return targets;
    const std::set<std::size_t> untold = numbers_told_elsewhere(book_, sections_);
    for (std::size_t from = 0; from < sections_.size(); ++from)
        for (const Choice& choice : book_.sections[from].choices)
            if (sections_[from] && choice.way == Choice::Way::secret && !untold.contains(choice.target) &&
                (choice.rule == rules::none || can_meet_needs(from, choice.target)))
                targets.push_back(choice.target);
    return targets;
}

bool Reach::can_meet_needs(std::size_t from, std::size_t target) const {
    const rules::Code& code = game_.program.scenes[from].code;
    rules::Ranges ranges = ranges_;
    for (int i = 0; i < rules::count(ranges); ++i)
        if (game_.variable(i).is_passing()) rules::item(ranges, i) = rules::anything;
    return std::ranges::none_of(rules::options_in(code), [&](const rules::Option& option) {
        const auto* leave = rules::item(code, option.to).as<rules::Leave>();
        return option.kind == rules::Option::Kind::secret && leave != nullptr &&
               std::cmp_equal(leave->section, target) &&
               rules::range_of(option.open, ranges, game_.program) == rules::exactly(0);
    });
}

BarredSteps Reach::barred_in(std::size_t section) const {
    return Sweep(game_.program, ranges_).run(game_.program.scenes[section].code, &book_.sections[section]);
}

BarredSteps Reach::barred_in(const rules::Use& use) const {
    return Sweep(game_.program, ranges_).run(use.code, nullptr);
}

/// Other variables count with all that they could ever be, so that no change elsewhere can make this one's greater.
std::vector<Reach::Change> Reach::changes_of(const rules::Set& set) const {
    const rules::Program& program = game_.program;
    if (program.variable(set.variable).is_passing()) return {};
    const rules::Range bounds = rules::item(bounds_, set.variable);
    const auto result_from = [&](rules::Range own) {
        rules::Ranges ranges = bounds_;
        rules::item(ranges, set.variable) = own;
        const rules::Range result = rules::range_of(set.amount, ranges, program);
        return rules::Range{bounds.nearest(result.low), bounds.nearest(result.high)};
    };
    std::vector<Change> changes{{set.variable, result_from(rules::item(ranges_, set.variable)),
                                 result_from({1, std::max(1, bounds.high)}).low <= 0}};
    // A score that never passes its start falls with it.
    if (const int score = program.score_behind(set.variable); score != set.variable && program.variable(score).capped)
        changes.push_back({score, rules::exactly(changes[0].range.low), changes[0].empties});
    return changes;
}

void Reach::admit(const Change& change) {
    rules::Range& range = rules::item(ranges_, change.variable);
    const rules::Range bounds = rules::item(bounds_, change.variable);
    if (change.range.low < range.low) range.low = std::min(bounds.low, change.range.low);
    if (change.range.high > range.high) range.high = std::max(bounds.high, change.range.high);
    if (change.empties) lowered_.insert(change.variable);
}

std::vector<int> Reach::widened_by(const rules::Set& set) const {
    std::vector<int> variables;
    for (const Change& change : changes_of(set)) {
        const rules::Range range = rules::item(ranges_, change.variable);
        const bool ends = change.empties && game_.variable(change.variable).zero != rules::none;
        if (rules::hull(range, change.range) != range || (ends && !can_run_out(change.variable)))
            variables.push_back(change.variable);
    }
    return variables;
}

void Reach::follow(const rules::Code& code, const BarredSteps& barred, const Section* section) {
    const std::vector<bool> own = own_steps(code, section);
    for (int at = 0; at < rules::count(code); ++at) {
        if (barred.contains(at)) continue;
        const rules::Step& step = rules::item(code, at);
        meets_foes_ = meets_foes_ || step.is<rules::NextFoe>();
        if (const auto* set = step.as<rules::Set>())
            for (const Change& change : changes_of(*set)) admit(change);
        if (const auto* drop = step.as<rules::Drop>())
            for (const int kind : rules::kinds_of(game_.program, *drop))
                for (const rules::Member& member : *rules::item(game_.program.kinds, kind).members)
                    admit({member.variable, rules::exactly(0), true});
        if (const auto* leave = step.as<rules::Leave>();
            leave != nullptr && !own[static_cast<std::size_t>(at)] && leave->section < rules::count(sections_))
            targets_.insert(static_cast<std::size_t>(leave->section));
    }
}

/// A rule that the site leaves out is compiled to nothing, so anything that it names may come about.
void Reach::follow_unplayed_rules(const Section& section, const rules::Code& code) {
    std::set<int> played;
    for (const rules::Step& step : code) played.insert(step.rule);
    const auto follow_clause = [&](const Clause& clause) {
        if (clause.verb == Clause::Verb::go) targets_.insert(clause.target);
        for (const Notable& notable : game_.notables)
            if (clause.verb == Clause::Verb::go_back && can_hold(notable.variable)) targets_.insert(notable.section);
        if (clause.variable != rules::none) admit({clause.variable, rules::item(bounds_, clause.variable), true});
    };
    for (int i = 0; i < rules::count(section.rules); ++i) {
        if (played.contains(i)) continue;
        game_.each_clause(rules::item(section.rules, i), follow_clause);
        if (rules::item(section.rules, i).form != SectionRule::Form::fight) continue;
        meets_foes_ = true;
        for (const WrittenRule& rule : game_.round) game_.each_clause(rule, follow_clause);
    }
}

bool is_own_way(const Section& section, const Choice& choice) {
    if (choice.way != Choice::Way::rule) return choice.way != Choice::Way::secret;
    return std::ranges::any_of(rules::item(section.rules, choice.rule).clauses, [&](const Clause& clause) {
        return clause.verb == Clause::Verb::go && clause.target == choice.target;
    });
}

} // namespace tabook
