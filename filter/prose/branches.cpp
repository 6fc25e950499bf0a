#include "filter/prose/branches.hpp"

namespace tabook::prose {
namespace {

using enum Role;
using Kind = Condition::Kind;

/// As "else" does not in "you find nothing else".
bool opens_condition(Words sentence, std::size_t at) {
    const Word& word = sentence[at];
    return !word.quoted &&
           (word.is(when) || (word.is(otherwise) && (at == 0 || sentence[at - 1].is(pause, also, either, link))));
}

/// Cuts before each "if" and "otherwise".
std::vector<Words> clauses_of(Words sentence) {
    std::vector<Words> clauses;
    for (std::size_t start = 0, end = 1; end <= sentence.size(); ++end)
        if (end == sentence.size() || opens_condition(sentence, end))
            clauses.push_back(stretch(sentence, std::exchange(start, end), end));
    return clauses;
}

/// Whether a condition within a sentence is about the words before it.
bool is_afterthought(const Branch& branch) {
    const Word& before = branch.asked.data()[-1];
    const std::size_t next = skip(branch.words, 0, pause);
    if (branch.asked[0].is(otherwise)) return false;
    return next == branch.words.size() || branch.words[next].is(also, either) || before.text() == "(" ||
           !(before.is(pause, also, either, link) || branch.asked[0].is_capitalised());
}

/// Reads each branch's own condition.
class BranchReader {
  public:
    explicit BranchReader(const Game& game) : situation_{game} {}

    void add_fight(const StatBlock& fight) {
        branches_.push_back({.sentence = fight.words, .fight = &fight});
        situation_.fought = true;
        situation_.thrown = nullptr;
    }

    void add_sentence(Words sentence) {
        const std::size_t first = branches_.size();
        for (const Words clause : clauses_of(sentence)) {
            const std::size_t size = opens_condition(clause, 0) ? condition_size(clause) : 0;
            Branch branch{sentence, clause.first(size), clause.subspan(size)};
            if (size > 0)
                branch.condition = read_condition(branch.asked, situation_);
            else
                read_unmarked(branch);
            if (size > 0 && branches_.size() > first && is_afterthought(branch))
                end_with(std::move(branch));
            else
                add(std::move(branch));
        }
    }

    std::vector<Branch> finish() && { return std::move(branches_); }

  private:
    /// "On a 6, turn to", "Hast du Glück, lies", and questions.
    void read_unmarked(Branch& branch) const {
        const Words clause = branch.words;
        const std::size_t size = condition_size(clause);
        const bool asks = is_question(branch.sentence) && !clause[0].quoted;
        const Condition condition = size > 0 ? read_condition(clause.first(size), situation_) : Condition{};
        const bool inverted = clause[0].is(have) && has(clause, link);
        if (condition.kind == Kind::outcome || (condition.kind == Kind::sheet && (asks || inverted)))
            branch = {branch.sentence, clause.first(size), clause.subspan(size), condition};
        else if (asks)
            branch.condition.kind = has(clause, link) ? Kind::choice : Kind::unknown;
    }

    /// "Turn to 5 if you have the key."
    void end_with(Branch last) {
        Branch& before = branches_.back();
        if (!before.asked.empty() || count(before.words, link) > 1 || !has_only(last.words, pause, also, either)) {
            if (last.condition.kind != Kind::passing) before.condition = last.condition = {Kind::unknown};
            branches_.push_back(std::move(last));
            return;
        }
        last.words = before.words;
        branches_.pop_back();
        add(std::move(last));
    }

    /// "If so" answers a question, and "otherwise" the conditions before it.
    void resolve(Branch& branch) const {
        std::vector<const Branch*> earlier;
        for (auto each = branches_.rbegin(); each != branches_.rend() && each->fight == nullptr; ++each) {
            if (each->condition.kind != Kind::always && each->condition.kind != Kind::passing)
                earlier.push_back(&*each);
            if (each->thrown) break;
        }
        const bool agrees = branch.condition.kind == Kind::likewise;
        branch.condition = {earlier.empty() || !earlier[0]->leads_on() ? Kind::unknown : Kind::choice};
        // All the others have turned elsewhere.
        if (branch.condition.kind == Kind::choice && !agrees && !branch.leads_on()) branch.condition = {Kind::passing};
        if (earlier.empty() || !earlier[0]->condition.is_known()) return;
        const Branch& last = *earlier[0];
        std::vector<std::string> terms;
        for (const Branch* each : earlier) {
            // Where the reader has had a free choice, "otherwise" may well answer that.
            if (each->condition.kind != last.condition.kind || each->condition.optional) return;
            if (std::ranges::count(terms, each->condition.fails()) == 0) terms.push_back(each->condition.fails());
        }
        if (agrees && !is_question(last.sentence)) return;
        std::ranges::reverse(terms);
        branch.condition = {last.condition.kind, agrees ? last.condition.holds : join(terms, " and ")};
        branch.root = last.root;
    }

    void add(Branch branch) {
        const Kind kind = branch.condition.kind;
        if (kind == Kind::likewise || kind == Kind::contrary) resolve(branch);
        if (kind == Kind::outcome) branch.root = thrown_at_;
        if (kind == Kind::sheet) branch.root = branches_.size();
        if (!branch.condition.against.empty()) situation_.against = branch.condition.against;
        branch.thrown = throw_in(branch.words, situation_.game);
        if (branch.thrown) {
            thrown_ = branch.thrown;
            thrown_at_ = branches_.size();
            situation_.thrown = &*thrown_;
            situation_.against = thrown_->score == rules::none ? "" : situation_.game.variable(thrown_->score).key;
        }
        branches_.push_back(std::move(branch));
    }

    Situation situation_;
    std::optional<Throw> thrown_;
    std::size_t thrown_at_ = npos;
    std::vector<Branch> branches_;
};

/// In "If you are Unlucky, you fall. Lose 2 STAMINA.", the second sentence is surely for the unlucky alone if another
/// outcome follows it, or if all the others have turned elsewhere.
bool reaches_on(std::span<const Branch> all, std::size_t open) {
    const auto is_fellow = [&](const Branch& each) {
        return each.root == all[open].root && each.condition.is_known() && !each.asked.empty();
    };
    if (!all[open].condition.is_known()) return false;
    if (std::ranges::any_of(all.subspan(open + 1), is_fellow)) return !is_question(all[open].sentence);
    std::size_t outcomes = 0;
    std::size_t ways = 0;
    for (const Branch& each : all.first(open)) {
        outcomes += is_fellow(each) && !is_question(each.sentence) ? 1 : 0;
        ways += each.root == all[open].root && each.leads_on() ? 1 : 0;
    }
    return outcomes > 0 && ways >= outcomes;
}

/// A condition goes on into the sentences after it, until they lead elsewhere.
void carry_conditions(std::span<Branch> all, bool has_fight) {
    std::size_t open = npos;
    bool surely = false;
    for (std::size_t at = 0; at < all.size(); ++at) {
        Branch& branch = all[at];
        const Kind kind = branch.condition.kind;
        const bool goes_on =
            open != npos && (surely || (kind == Kind::always && branch.sentence[0].line == all[open].sentence[0].line));
        if (kind != Kind::always && kind != Kind::passing) {
            // A condition within another is more than a rule on a link can say.
            if (open != npos && surely && branch.root != all[open].root && branch.condition.is_known())
                branch.condition = {Kind::unknown};
            open = at;
            surely = reaches_on(all, at);
        } else if (goes_on) {
            branch.condition = surely ? all[open].condition : Condition{Kind::unknown};
            branch.root = surely ? all[open].root : npos;
        } else {
            // What is said of the rounds of a fight goes on likewise.
            open = has_fight && has(branch.words, round) ? at : npos;
            surely = false;
        }
        if (branch.leads_on()) open = npos;
    }
}

} // namespace

std::vector<Branch> branches_of(Words section, std::span<const StatBlock> fights, const Game& game) {
    BranchReader reader(game);
    const Word* from = section.data();
    for (const StatBlock& fight : fights) {
        for (const Words sentence : sentences_of({from, fight.words.data()})) reader.add_sentence(sentence);
        reader.add_fight(fight);
        from = fight.words.data() + fight.words.size();
    }
    for (const Words sentence : sentences_of({from, section.data() + section.size()})) reader.add_sentence(sentence);
    std::vector<Branch> branches = std::move(reader).finish();
    carry_conditions(branches, !fights.empty());
    return branches;
}

} // namespace tabook::prose
