#include "filter/prose/changes.hpp"

#include "filter/base/text.hpp"

namespace tabook::prose {
namespace {

using enum Role;

/// A name from the sheet, with its amount.
struct Mention {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string amount{};
};

std::string amount_of(const Word& word) {
    if (word.is(dice)) return cat(word.value, 'd', word.sides);
    return word.is(number) ? cat(word.value) : word.is(that_many) ? "roll" : "";
}

class ChangeFinder {
  public:
    ChangeFinder(Words words, const Game& game) : words_(words), game_(game) {}

    std::vector<Change> run() && {
        for (std::size_t at = 0; at < words_.size(); ++at) {
            const Word& word = words_[at];
            if (word.is(note, back, death) && !word.quoted)
                found_.push_back({word.is(note)   ? Change::Kind::note
                                  : word.is(back) ? Change::Kind::back
                                                  : Change::Kind::death,
                                  words_.subspan(at, 1), rules::none, "", !is_hedged(at, at + 1)});
            else if (word.is(score) && at >= done_)
                read_score(at);
            else if (word.is(thing) && !word.quoted)
                read_thing(at);
        }
        return std::move(found_);
    }

  private:
    [[nodiscard]] bool is_counted(const Word& name) const { return !game_.entry(name.variable).plural.empty(); }

    /// As "gold" is in "2 gold rings", where the sheet has gold pieces.
    [[nodiscard]] bool is_adjective(std::size_t at) const {
        return words_of(words_[at].text()).size() < words_of(game_.entry(words_[at].variable).name).size() &&
               at + 1 < words_.size() && words_[at + 1].roles.none();
    }

    /// "2 points of STAMINA", or after a verb "your STAMINA by 2".
    [[nodiscard]] std::optional<Mention> mention_at(std::size_t name) const {
        const std::size_t end = skip(words_, name + 1, points);
        std::size_t start = name;
        // A word such as "one" or "the result" is an amount before it is a filler.
        while (start > done_ && amount_of(words_[start - 1]).empty() && words_[start - 1].is(filler, points, article))
            --start;
        if (start > done_ && !amount_of(words_[start - 1]).empty() &&
            (start < 2 || !words_[start - 2].is(through) || words_[start - 2].is(filler)))
            return Mention{start - 1, end, amount_of(words_[start - 1])};
        if (start == 0 || !words_[start - 1].is(gain, lose)) return std::nullopt;
        std::size_t after = end;
        while (after < words_.size() && amount_of(words_[after]).empty() && words_[after].is(filler)) ++after;
        if (after < words_.size() && !amount_of(words_[after]).empty())
            return Mention{start, skip(words_, after + 1, points), amount_of(words_[after])};
        if (words_[start].is(article) && (is_counted(words_[name]) || has(stretch(words_, start, end), points)))
            return Mention{start, end, "1"};
        return std::nullopt;
    }

    /// The verb that governs what begins at `start`, or npos. It may stand before earlier things of the same list.
    [[nodiscard]] std::size_t verb_before(std::size_t start, bool can_be_found) const {
        const std::size_t near = skip_back_to_verb(start);
        if (near > 0 && words_[near - 1].is(gain, lose, pay)) return near - 1;
        if (near > 0 && words_[near - 1].is(find)) return can_be_found ? near - 1 : npos;
        const bool in_list = near > 0 && words_[near - 1].is(also, pause);
        if (in_list && done_ > 0 &&
            (skip_back(words_, near, also, pause) == done_ ||
             (words_[start].is(number) && has(words_.subspan(start).first(2), points, score) && !can_be_found)))
            return last_verb_;
        // "You find a purse with 6 gold pieces", but not "a ring worth 6 gold pieces".
        for (std::size_t at = near; can_be_found && (in_list || words_[start].is(number)) && at > 0; --at)
            if (words_[at - 1].is(find, gain, lose, pay, worth, turn, you))
                return words_[at - 1].is(find) ? at - 1 : npos;
        return npos;
    }

    [[nodiscard]] std::size_t skip_back_to_verb(std::size_t at) const {
        while (at > done_ && words_[at - 1].is(filler, article, you) && !words_[at - 1].is(gain, lose, find, pay)) --at;
        return at;
    }

    /// As in "the troll must lose", the words before a verb may give it another subject.
    [[nodiscard]] bool addresses_reader(std::size_t verb) const {
        const std::size_t start = skip_back(words_, verb, filler, may);
        return start == 0 || words_[verb].is(you) || words_[verb].is_capitalised() ||
               words_[start - 1].is(you, also, pause, when, otherwise, success, failure);
    }

    [[nodiscard]] bool is_hedged(std::size_t from, std::size_t to) const {
        while (to < words_.size() && !words_[to].is(turn, link) && words_[to].text() != ";") ++to;
        std::size_t start = from;
        while (start > 0 && !words_[start - 1].is(pause)) --start;
        const Words own = stretch(words_, start, from);
        return has(words_.first(to), hedge, round) || has(stretch(words_, start, to), either) || has(own, no) ||
               has(words_.first(from), wish);
    }

    void add(Change::Kind kind, std::size_t verb, const Mention& mention, int variable) {
        const bool adjoins = verb != npos && verb >= done_ && verb < mention.from &&
                             has_only(stretch(words_, verb + 1, mention.from), filler, article, you);
        const std::size_t from = adjoins ? verb : mention.from;
        Change change{kind, stretch(words_, from, mention.to), variable, mention.amount};
        if (verb != npos) {
            const std::size_t lead = std::min(verb, mention.from);
            const Words before = stretch(words_, skip_back(words_, lead, filler, may, you), lead);
            change.offered = has(before, may);
            change.sure = addresses_reader(lead) && !is_hedged(lead, mention.to) && !words_[lead].quoted &&
                          (change.offered ? kind == Change::Kind::gain : !has(words_.first(lead), may));
        }
        found_.push_back(std::move(change));
        done_ = mention.to;
        last_verb_ = verb;
    }

    [[nodiscard]] Change::Kind kind_of(std::size_t verb) const {
        if (verb == npos) return Change::Kind::unclear;
        return words_[verb].is(lose)  ? Change::Kind::loss
               : words_[verb].is(pay) ? Change::Kind::price
                                      : Change::Kind::gain;
    }

    void read_score(std::size_t at) {
        const Word& name = words_[at];
        auto mention = mention_at(at);
        if (!mention) return read_bare_score(at);
        if (is_counted(name) && (name.quoted || is_adjective(at))) return;
        std::size_t verb = verb_before(mention->from, is_counted(name));
        // In "du musst 2 Punkte STÄRKE abziehen", the verb comes last.
        if (const std::size_t after = mention->to; verb == npos && after < words_.size() &&
                                                   words_[after].is(gain, lose) &&
                                                   skip(words_, after + 1, pause) > after + 1) {
            verb = after;
            mention->to = after + 1;
        }
        if (verb == npos && (mention->amount == "roll" || words_[mention->from].is(article))) return;
        if (verb == npos && is_counted(name) && has(words_.first(at), pay))
            add(Change::Kind::price, npos, *mention, name.variable);
        else
            add(kind_of(verb), verb, *mention, name.variable);
    }

    /// "Restore your SKILL to its initial level"; or an amount that cannot be read, as in "you lose half your SKILL".
    void read_bare_score(std::size_t at) {
        const Word& name = words_[at];
        const std::size_t verb = verb_before(at, false);
        const std::size_t level = skip(words_, at + 1, filler, article, points, also, score);
        const Words rest = words_.subspan(level, std::min<std::size_t>(2, words_.size() - level));
        if (verb != npos && words_[verb].is(gain) && has(rest, initial))
            add(Change::Kind::restoring, verb, {at, at + 1}, name.variable);
        else if (has(words_.first(at), gain, lose) && !has(words_.first(at), no) && !name.quoted &&
                 (name.is_capitalised() || has(words_, points)) && !is_counted(name) && !has(words_, test, die))
            add(Change::Kind::unclear, npos, {at, at + 1}, name.variable);
    }

    void read_thing(std::size_t at) {
        if (const std::size_t verb = verb_before(at, true); verb != npos && !words_[verb].is(pay))
            add(kind_of(verb), verb, {at, at + 1}, words_[at].variable);
        else if (has(words_.subspan(at), sheet) && !has(words_, have, when)) // "Cross the key off your sheet."
            add(Change::Kind::unclear, npos, {at, at + 1}, words_[at].variable);
    }

    Words words_;
    const Game& game_;
    std::vector<Change> found_;
    std::size_t done_ = 0; // the end of the last change
    std::size_t last_verb_ = npos;
};

} // namespace

std::vector<Change> changes_in(Words clause, const Game& game) { return ChangeFinder(clause, game).run(); }

} // namespace tabook::prose
