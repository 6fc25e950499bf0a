#include "importers/sheet/evidence.hpp"

#include "filter/base/text.hpp"
#include "filter/prose/throws.hpp"

namespace tabook {
namespace {

using namespace prose;
using enum Role;

/// Counts names whatever their letter case.
class Tally {
  public:
    void add(const std::string& name) {
        const auto [entry, fresh] = index_.try_emplace(folded(name), spellings_.size());
        if (fresh) spellings_.emplace_back();
        ++spellings_[entry->second][name];
    }

    /// Those that came so often, the commonest first.
    [[nodiscard]] std::vector<std::string> names(int least) const {
        std::multimap<int, std::string, std::greater<>> sorted;
        for (const auto& spellings : spellings_) {
            int times = 0;
            for (const auto& each : spellings) times += each.second;
            const auto usual = std::ranges::max_element(spellings, {}, &std::pair<const std::string, int>::second);
            if (times >= least) sorted.emplace(times, usual->first);
        }
        std::vector<std::string> all;
        for (const auto& each : sorted) all.push_back(each.second);
        return all;
    }

    [[nodiscard]] std::string commonest() const { return spellings_.empty() ? "" : names(1)[0]; }

  private:
    std::map<std::string, std::size_t> index_;
    std::vector<std::map<std::string, int>> spellings_;
};

bool is_name(const Word& word) { return word.is_capitalised() && (word.roles.none() || word.is(luck)); }

class Gatherer {
  public:
    explicit Gatherer(std::size_t foe_scores) : foe_scores_(foe_scores) {}

    void read(Words section) {
        for (std::size_t at = 0; at < section.size(); ++at) read_stat_line(section.subspan(at));
        for (const Words sentence : sentences_of(section))
            for (std::size_t at = 0; at + 1 < sentence.size(); ++at) {
                if (sentence[at].is(number)) read_amount(sentence, at);
                if (sentence[at].is(test)) read_test(sentence.subspan(at + 1));
                if (sentence[at].is(gain, find) && !sentence[at].quoted) read_entry(sentence.subspan(at + 1));
                if (sentence[at].is(have) && !sentence[at].quoted &&
                    (has(sentence.first(at), when) || is_question(sentence)))
                    read_possession(sentence.subspan(at + 1));
            }
    }

    [[nodiscard]] Evidence evidence() const {
        const auto counted = [](const std::array<Tally, 2>& forms) {
            const std::string one = forms[0].commonest();
            const std::string many = forms[1].commonest();
            return Evidence::Counted{one.empty() ? many : one, many.empty() ? one : many};
        };
        Evidence found{{},
                       luck_.commonest(),
                       counted(money_),
                       counted(meals_),
                       scores_.names(2),
                       tested_.names(1),
                       items_.names(1),
                       codewords_.names(1)};
        const std::string line = stat_lines_.commonest();
        for (const std::string_view label : split_words(line)) found.foe_scores.emplace_back(label);
        return found;
    }

  private:
    /// "SKILL 6 STAMINA 5", and no more.
    void read_stat_line(Words words) {
        std::vector<std::string> labels;
        std::size_t at = 0;
        while (labels.size() < foe_scores_) {
            const std::size_t figure = skip(words, at + 1, pause);
            if (figure >= words.size() || !is_name(words[at]) || !words[figure].is(number) ||
                !is_digit(words[figure].text()[0]))
                return;
            labels.emplace_back(words[at].text());
            at = skip(words, figure + 1, pause);
        }
        if (!labels.empty() && (at == words.size() || words[at].opens_line || words[at].opens_sentence))
            stat_lines_.add(join(labels, " "));
    }

    void read_amount(Words sentence, std::size_t at) {
        const std::size_t noun = skip(sentence, at + 1, filler, points, article);
        if (noun == sentence.size()) return;
        const Word& name = sentence[noun];
        if (noun == at + 1 && name.is(money, meal))
            (name.is(money) ? money_ : meals_).at(sentence[at].value == 1 ? 0 : 1).add(text_of({&name, 1}));
        const bool of_points = has(stretch(sentence, at, skip(sentence, noun + 1, points)), points);
        if (is_name(name) && of_points && has(sentence.first(at), gain, lose)) scores_.add(std::string(name.text()));
    }

    void read_test(Words rest) {
        const std::size_t at = skip(rest, 0, filler, article);
        if (at == rest.size() || at == 0) return;
        if (rest[at].is(luck)) luck_.add(std::string(rest[at].text()));
        if (rest[at].roles.none()) tested_.add(std::string(rest[at].text()));
    }

    /// "the Silver Whistle to your Adventure Sheet".
    void read_entry(Words rest) {
        if (const Word* end = first_of(rest, sheet); end != nullptr && rest[0].is(article)) {
            const Words thing = rest.first(skip_back(rest, static_cast<std::size_t>(end - rest.data()), filler));
            const auto is_plain = [](const Word& word) { return word.roles.none(); };
            if (thing.size() > 1 && std::ranges::all_of(thing.subspan(1), is_plain)) read_possession(thing);
        }
    }

    /// "a brass key", "the codeword ASH".
    void read_possession(Words rest) {
        constexpr std::size_t longest = 4;
        const std::size_t start = skip(rest, 0, filler, article, you, no);
        const Words lead = rest.first(start);
        std::size_t end = start;
        while (end < rest.size() && (!rest[end].is(pause, also, either, turn, link, you, when, have, wish))) ++end;
        const Words name = stretch(rest, start, skip_back(rest, end, filler));
        if (start >= end || name.empty() || name.size() > longest || has(name, number, meal, article) ||
            has_only(name, money))
            return;
        if (has(lead, codeword) && name.size() == 1)
            codewords_.add(text_of(name));
        else if (!lead.empty() && lead.back().is(article))
            items_.add(text_of(rest.subspan(start - 1, name.size() + 1)));
        else if (name[0].is_capitalised())
            items_.add(text_of(name));
    }

    std::size_t foe_scores_;
    Tally stat_lines_;
    Tally luck_;
    std::array<Tally, 2> money_; // one, and several
    std::array<Tally, 2> meals_;
    Tally scores_;
    Tally tested_;
    Tally items_;
    Tally codewords_;
};

/// "Roll one die. Add 6 to the number, and enter this total in the SKILL box."
void read_rolled_start(std::span<const Words> sentences, const Game& game, std::map<std::string, std::string>& starts) {
    constexpr std::size_t reach = 3; // sentences
    const Words all(sentences[0].data(), &sentences.first(std::min(reach, sentences.size())).back().back() + 1);
    const auto thrown = throw_in(sentences[0], game);
    if (!thrown || thrown->is_test || thrown->rule.empty()) return;
    const auto added = throw_in(Words(thrown->words.data(), all.data() + all.size()), game);
    const Word* own = first_of(sentences[0], score);
    const Word* name = own != nullptr ? own : first_of(all, score);
    if (name != nullptr && added->words.back().is(number))
        starts.try_emplace(game.variable(name->variable).key, added->rule.substr(added->rule.find(' ') + 1));
}

/// Those that say what a hero begins with: "You start with a sword. You also have 2 Provisions."
std::vector<Words> outfit_in(Words matter) {
    std::vector<Words> outfit;
    bool open = false;
    for (const Words sentence : sentences_of(matter)) {
        open = has(sentence, begin) || (open && has(sentence, have) && !has(sentence, when, may, no, hedge));
        if (open) outfit.push_back(sentence);
    }
    return outfit;
}

/// Whether a thing is in the list after "with" or "have". The crown that a hero sets out to find is not.
bool is_brought(Words sentence, std::size_t at) {
    const Words before = sentence.first(skip_back(sentence, at, article));
    return has(before, with, have) && before.back().is(with, have, also, pause) &&
           !has(sentence, no, either, wish, may) && !has(before, find);
}

/// "You start with 5 Gold Pieces, a sword and 2 Provisions."
void read_given_start(Words sentence, const Game& game, std::map<std::string, std::string>& starts) {
    if (has(sentence, gain, lose, when, die)) return;
    for (std::size_t at = 0; at < sentence.size(); ++at) {
        if (sentence[at].is(thing) && is_brought(sentence, at))
            starts.try_emplace(game.variable(sentence[at].variable).key, "true");
        if (!sentence[at].is(score)) continue;
        const std::size_t before = skip_back(sentence, at, filler, points);
        const std::size_t after = skip(sentence, at + 1, filler, points);
        const Word* amount = before > 0 && sentence[before - 1].is(number)           ? &sentence[before - 1]
                             : after < sentence.size() && sentence[after].is(number) ? &sentence[after]
                                                                                     : nullptr;
        if (amount != nullptr) starts.try_emplace(game.variable(sentence[at].variable).key, cat(amount->value));
    }
}

} // namespace

Evidence evidence_in(const Book& book, std::size_t foe_scores) {
    Vocabulary vocabulary(book);
    Gatherer gatherer(foe_scores);
    each_passage(book, [&](const Passage& passage, Target target) {
        const Script script(passage.body, {}, vocabulary);
        if (target.kind == Target::Kind::section) return gatherer.read(script.words());
        for (const Words sentence : outfit_in(script.words())) gatherer.read(sentence);
    });
    return gatherer.evidence();
}

std::map<std::string, std::string> starts_in(const Book& book) {
    Vocabulary vocabulary(book);
    std::map<std::string, std::string> starts;
    std::map<std::string, std::string> given;
    for (const Matter& matter : book.matter) {
        const Script script(matter.body, {}, vocabulary);
        const std::vector<Words> sentences = sentences_of(script.words());
        for (std::size_t at = 0; at < sentences.size(); ++at)
            read_rolled_start(std::span(sentences).subspan(at), *book.game, starts);
        for (const Words sentence : outfit_in(script.words())) read_given_start(sentence, *book.game, given);
    }
    starts.merge(given);
    return starts;
}

} // namespace tabook
