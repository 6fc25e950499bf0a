#include "filter/prose/findings.hpp"

#include "filter/prose/branch_edits.hpp"
#include "filter/prose/change_edits.hpp"
#include "filter/prose/fights.hpp"
#include "filter/revise/definitions.hpp"

namespace tabook::prose {
namespace {

using enum Role;

Fix fix_of(Edit edit) {
    std::ranges::stable_sort(edit, {}, [](const Replacement& each) { return each.place.offset; });
    std::vector<std::string> rules;
    for (const Replacement& each : edit) rules.push_back(each.text.substr(each.text.rfind('{')));
    return {"write " + join(rules, ", "), std::move(edit), true};
}

class Finder {
  public:
    explicit Finder(const Telling& telling)
        : telling_(telling), section_(telling.section), branches_(telling.branches), words_(telling.script.words()) {}

    std::vector<Finding> run() && {
        for (std::size_t at = 0; at < branches_.size(); ++at) {
            const Branch& branch = branches_[at];
            if (branch.fight != nullptr && !section_.has_fight())
                add(Finding::Kind::fight, branch.fight->words,
                    as_fight(branches_, at, telling_.game, telling_.reading.sources));
            if (branch.thrown) read_throw(at);
            if (!branch.asked.empty()) read_condition(at);
            read_changes(at);
            read_term(at);
        }
        read_ending();
        return std::move(found_);
    }

  private:
    void add(Finding::Kind kind, Words words, std::optional<Fix> fix = {}) {
        const Place first = words.front().place();
        const Place last = words.back().place();
        const Place block = words.front().line->block->place;
        const Place place = first.known() && last.known() ? first.through(last)
                            : block.known()               ? block
                                                          : section_.place;
        found_.push_back({kind, place, std::move(fix)});
    }

    /// Unless the edit is empty, as it is where the branches have nothing that a rule could govern.
    void add_branches(Finding::Kind kind, Words words, std::optional<BranchEdit> made) {
        if (!made) return add(kind, words);
        fixed_.insert(made->changes.begin(), made->changes.end());
        if (!made->edit.empty()) add(kind, words, fix_of(std::move(made->edit)));
    }

    [[nodiscard]] bool is_covered(std::size_t root) const {
        return std::ranges::any_of(branches_, [&](const Branch& each) {
            return each.root == root && telling_.coverage.covers_condition(each);
        });
    }

    void read_throw(std::size_t at) {
        const Throw& thrown = *branches_[at].thrown;
        const bool has_outcomes = count_outcomes(telling_, at) > 0;
        if (is_covered(at) || (thrown.written ? !has_outcomes : telling_.coverage.covers_throw())) return;
        // "Try your luck" is also a manner of speaking.
        if (thrown.is_test && !has_outcomes && (thrown.words[0].quoted || !has(words_, success, failure))) return;
        add_branches(thrown.is_test ? Finding::Kind::test : Finding::Kind::roll, thrown.words,
                     throw_edit(telling_, at));
    }

    void read_condition(std::size_t at) {
        const Branch& branch = branches_[at];
        const auto is_unmet = [&](const Word& word) {
            return word.variable != rules::none &&
                   !telling_.reading.can_hold(
                       word.variable, static_cast<std::size_t>(&section_ - telling_.reading.book.sections.data()));
        };
        if (branch.condition.kind == Condition::Kind::sheet && branch.root == at && !is_covered(at)) {
            auto made = condition_edit(telling_, at);
            // To ask for what no rule gives would close the way to all.
            if (std::ranges::any_of(branch.asked, is_unmet) && !(made && made->edit.empty()))
                return add(Finding::Kind::unmet, branch.asked);
            add_branches(Finding::Kind::condition, branch.asked, std::move(made));
        } else if (branch.condition.kind == Condition::Kind::unknown && branch.leads_on() &&
                   !telling_.coverage.covers_condition(branch) &&
                   ((has(branch.asked, thing) && has(branch.asked, have)) ||
                    (has(branch.asked, score) && has(branch.asked, number)))) {
            add(has(branch.asked, pay) ? Finding::Kind::price : Finding::Kind::condition, branch.asked);
        }
    }

    [[nodiscard]] bool may_be_price(const Change& change, const Branch& branch) const {
        const bool is_listed = change.kind == Change::Kind::unclear && change.words[0].line->block->is<Table>() &&
                               !telling_.game.entry(change.variable).plural.empty();
        return is_listed || change.kind == Change::Kind::price || has(branch.sentence, worth);
    }

    void read_changes(std::size_t at) {
        for (const Change& change : telling_.changes[at]) {
            if (fixed_.contains(&change)) continue;
            std::optional<Edit> edit = change_edit(telling_, at, change);
            const bool is_price = !edit && may_be_price(change, branches_[at]);
            add(change.kind == Change::Kind::death ? Finding::Kind::ending
                : change.may_repeat                ? Finding::Kind::repeat
                : is_price                         ? Finding::Kind::price
                : change.variable == rules::none   ? Finding::Kind::noting
                                                   : Finding::Kind::change,
                change.words, edit ? std::optional(fix_of(std::move(*edit))) : std::nullopt);
        }
    }

    /// "Reduce your Attack Strength by 2", beside a fight that no rule varies.
    void read_term(std::size_t at) {
        const Branch& branch = branches_[at];
        if (branch.fight != nullptr || branch.thrown || !telling_.changes[at].empty() || !has(branch.all(), round) ||
            !has(branch.all(), gain, lose, points) || is_flight(branch.sentence))
            return;
        if (!telling_.fights.empty() || (section_.has_fight() && !telling_.coverage.varies_fight()))
            add(Finding::Kind::term, branch.all());
    }

    void read_ending() {
        const auto is_said = [](const Word& word) { return word.is(death, victory) && !word.quoted; };
        const auto said = std::ranges::find_if(words_, is_said);
        if (said == words_.end() || !section_.choices.empty() || !section_.crosses.empty() || section_.ending) return;
        const auto is_conditional = [](const Branch& each) {
            return !each.asked.empty() && has(each.all(), death, victory);
        };
        const bool sure = has(words_, victory) != has(words_, death) && !has(words_, note, back) &&
                          telling_.fights.empty() && std::ranges::none_of(branches_, is_conditional);
        const std::string mark = has(words_, victory) ? ".victory" : ".death";
        const Sources& sources = telling_.reading.sources;
        std::optional<Fix> fix;
        if (section_.place.known() && sources[section_.place.file].has_lines() && !section_.whole_file)
            fix = Fix{cat("mark the section {", mark, '}'), {with_attributes(section_, mark, sources)}, sure};
        add(Finding::Kind::ending, {said, 1}, std::move(fix));
    }

    const Telling& telling_;
    const Section& section_;
    std::span<const Branch> branches_;
    Words words_;
    std::set<const Change*> fixed_; // by the fix of their throw or condition
    std::vector<Finding> found_;
};

} // namespace

std::vector<Finding> findings_in(const Telling& telling) { return Finder(telling).run(); }

} // namespace tabook::prose
