#include "filter/checks/own_words.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/slips.hpp"
#include "filter/game/terms.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tabook {
namespace {

using WordList = std::vector<std::string>;

// As they are said to the reader, in the languages that tabook words. The lists of `filter/prose` would draw false
// warnings here, as they have verbs such as "buy" and "offer", whose direction only the rest of the sentence tells.
constexpr std::string_view gaining =
    "gain add regain recover restore receive win erhalte erhältst gewinne gewinnst addiere gagnez ajoutez récupérez "
    "gana ganas recupera recuperas guadagna guadagni recuperi ganhe ganha recupere dodaj zyskujesz odzyskujesz přičti "
    "získáváš прибавьте получаете получите får";
constexpr std::string_view losing =
    "lose deduct subtract pay spend verliere verlierst zahle zahlst perdez payez retirez pierde pierdes paga pagas "
    "perdi paghi perca perde pague odejmij tracisz zapłać odečti ztrácíš zaplať вычтите теряете заплатите förlorar "
    "betala";
constexpr std::string_view before_a_price = "for für pour por per za за för";
constexpr std::string_view before_an_order = ". , you and then may must also now du und vous et y e i a вы и och";

/// With each stop as ".", and each comma or bracket as ",".
WordList words_in(std::string_view text) {
    std::string spaced;
    for (const char32_t c : code_points(text))
        if (is_word_character(c))
            spaced += utf8(c);
        else
            spaced += std::u32string_view(U".!?;:").find(c) != npos ? " . " : c == ',' || c == '(' ? " , " : " ";
    const auto words = split_words(spaced);
    return {words.begin(), words.end()};
}

/// "2", "two", or dice, whatever their letter, as "2d6".
std::optional<std::string> amount_in(const std::string& word) {
    if (const auto number = draft::number_said(ascii_lower(word))) return cat(*number);
    const std::size_t first = word.find_first_not_of("0123456789");
    const std::size_t last = word.find_last_not_of("0123456789") + 1;
    if (first == npos || last == word.size() || !among(lower_case(word.substr(first, last - first)), "d w k t к"))
        return std::nullopt;
    return cat(first == 0 ? "1" : word.substr(0, first), 'd', word.substr(last));
}

/// As the 6 does in "1-6" and in "1 to 6", which are ways to speak of dice.
bool ends_range(const WordList& words, std::size_t at) {
    const std::size_t back = at > 0 && among(words[at - 1], "to bis à a do až до till") ? 2 : 1;
    return at >= back && parse_integer(words[at - back]);
}

/// What words such as "you lose 2 points of SKILL" say.
struct Claim {
    std::string amount;
    std::string score;     // its general name, which a foe's score may share
    int direction = 0;     // if they say that the reader gains or loses it
    bool is_price = false; // as in "a drink for 2 gold"
};

class OwnWords {
  public:
    OwnWords(const Game& game, Diagnostics& diagnostics) : game_(game), diagnostics_(diagnostics) {
        for (const auto kind : {rules::Variable::Kind::score, rules::Variable::Kind::foe})
            for (const int score : game.program.variables_of(kind))
                for (const std::string& name : {game.entry(score).name, game.entry(score).plural})
                    if (WordList words = words_in(name); !words.empty())
                        names_[words[0]].emplace(words, name_of(score));
    }

    /// `counted` says that plain numbers have been compared already.
    void compare(const WrittenRules& list, const std::string& text, bool counted = false) {
        const WordList words = words_in(text);
        const std::vector<Claim> claims = claims_in(words);
        if (claims.empty()) return;
        std::set<std::string> scores;
        std::set<std::string> amounts;
        std::vector<const Clause*> changes;
        const auto note = [&](const Clause& clause) {
            if (clause.variable != rules::none) scores.insert(name_of(clause.variable));
            if (clause.variable != rules::none) changes.push_back(&clause);
            rules::each_named(clause.amount, [&](int variable) { scores.insert(name_of(variable)); });
            if (clause.variable != rules::none || clause.verb == Clause::Verb::when)
                rules::each_part(clause.amount, [&](const rules::Amount& part) { amounts.insert(as_said(part)); });
        };
        for (const WrittenRule& rule : list) game_.each_clause(rule, note);
        for (const Clause* change : changes) {
            const rules::Variable::Kind kind = game_.variable(change->variable).kind;
            if (change->direction() == 0 || kind != rules::Variable::Kind::score) continue;
            const std::string& own = name_of(change->variable);
            const std::string amount = as_said(change->amount);
            for (const Claim& claim : claims) {
                const auto goes_as_said = [&](const Clause* each) {
                    return name_of(each->variable) == own && each->direction() != -claim.direction;
                };
                const bool has_die = contains(amount + claim.amount, "d");
                if (claim.amount == amount && !scores.contains(claim.score) && !mentions(words, own))
                    report(*change, cat("the rule changes ", own, ", but its words say ", claim.score));
                else if (claim.score == own && claim.direction != 0 && std::ranges::none_of(changes, goes_as_said))
                    report(*change,
                           cat("the rule ", claim.direction > 0 ? "takes " : "gives ", own,
                               ", but its words say that the reader ", claim.direction > 0 ? "gains" : "loses", " it"));
                else if (claim.score == own && !amount.empty() && !amounts.contains(claim.amount) &&
                         (has_die || !counted) && !says(words, amount))
                    report(*change, cat("the rule has ", amount, ", but its words say ", claim.amount));
            }
        }
    }

    /// What the sentence says before a choice, as "If you pay 4 gold," does.
    void compare_price(const WrittenRule& choice, const std::string& before) {
        WordList words = words_in(before);
        words.erase(words.begin(), std::find(words.rbegin(), words.rend(), ".").base());
        for (const Claim& claim : claims_in(words))
            for (const Clause& clause : choice.clauses) {
                const std::string amount = clause.verb == Clause::Verb::pay ? as_said(clause.amount) : "";
                if ((claim.direction < 0 || claim.is_price) && !amount.empty() &&
                    name_of(clause.variable) == claim.score && !says(words, amount))
                    report(clause, cat("the rule has ", amount, ", but its sentence says ", claim.amount));
            }
    }

    /// The words of a price that is needed sooner than its place among the steps would suggest.
    void check_price(const WrittenRule& rule, Clauses steps, bool own_words) {
        for (const Price& price : prices_of(game_, steps, rule.place)) {
            const auto asks = [&](const Clause& clause) {
                return clause.verb == Clause::Verb::when && rules::reads(clause.amount, price.variable);
            };
            if (price.in_advance && (own_words || !price.is_fixed()) && std::ranges::none_of(rule.clauses, asks))
                diagnostics_.add(Problem::rule_words, price.place,
                                 "the site asks for this price before any step is done, and paper may not say so",
                                 "put the `pay` first; or write `lose`, after an `if` that says what is needed");
        }
    }

  private:
    [[nodiscard]] const std::string& name_of(int variable) const { return game_.entry(variable).general_name(); }

    /// Of a plain number or plain dice; else nothing.
    static std::string as_said(const rules::Amount& amount) {
        if (amount.op == rules::Op::number) return cat(amount.value);
        const bool dice = amount.op == rules::Op::dice || amount.op == rules::Op::exploding_dice;
        return dice && amount.parts[0].op == rules::Op::number ? cat(amount.parts[0].value, 'd', amount.value) : "";
    }

    static bool says(const WordList& words, const std::string& amount) {
        return std::ranges::any_of(words, [&](const std::string& word) { return amount_in(word) == amount; });
    }

    /// The score with the longest name that begins at this word. Letter case tells LUCK from luck.
    [[nodiscard]] const std::string* score_at(const WordList& words, std::size_t at) const {
        const auto named = names_.find(words[at]);
        const std::string* score = nullptr;
        if (named == names_.end()) return score;
        for (const auto& [name, general] : named->second)
            if (std::ranges::mismatch(name, std::span(words).subspan(at)).in1 == name.end()) score = &general;
        return score;
    }

    [[nodiscard]] bool mentions(const WordList& words, const std::string& score) const {
        for (std::size_t at = 0; at < words.size(); ++at)
            if (const std::string* found = score_at(words, at); found != nullptr && *found == score) return true;
        return false;
    }

    /// The name that follows a number closely, as in "2 points from your SKILL".
    [[nodiscard]] const std::string* score_after(const WordList& words, std::size_t number) const {
        for (std::size_t at = number + 1; at < words.size(); ++at) {
            if (const std::string* score = score_at(words, at)) return score;
            if (!among(words[at], "more point points of to from your de di punkte puntos punti pontos")) break;
        }
        return nullptr;
    }

    [[nodiscard]] std::vector<Claim> claims_in(const WordList& words) const {
        std::vector<Claim> claims;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const auto amount = amount_in(words[at]);
            const std::string* score = amount ? score_after(words, at) : nullptr;
            if (score == nullptr || ends_range(words, at)) continue;
            // "They pay 2 gold" says nothing of who gets it.
            const bool to_reader = at == 1 || (at > 1 && among(lower_case(words[at - 2]), before_an_order));
            const std::string verb = to_reader ? lower_case(words[at - 1]) : "?";
            const bool is_price = at > 0 && among(lower_case(words[at - 1]), before_a_price);
            claims.push_back({*amount, *score, among(verb, gaining) ? 1 : among(verb, losing) ? -1 : 0, is_price});
        }
        return claims;
    }

    void report(const Clause& clause, std::string message) {
        diagnostics_.add(Problem::rule_words, clause.place, std::move(message), draft::make_them_agree);
    }

    const Game& game_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::map<WordList, std::string>> names_; // general names, by the first word and all words
};

void check_words_of(const SectionRule& rule, const Node& node, OwnWords& own) {
    using Form = SectionRule::Form;
    if (rule.form == Form::fight || rule.form == Form::block || rule.clauses.empty()) return;
    const std::string words = plain_text(node.children);
    own.compare({rule}, words, rule.form == Form::words);
    const auto say = std::ranges::find(rule.clauses, Clause::Verb::say, &Clause::verb);
    if (say != rule.clauses.end()) own.compare({rule}, say->text);
    const bool own_words =
        say != rule.clauses.end() || rule.form == Form::words || (rule.form == Form::choice && words.empty());
    if (rule.form == Form::choice) own.check_price(rule, effects_of(rule), own_words);
    for (std::size_t at = 0; at < rule.clauses.size(); ++at)
        if (rule.clauses[at].is_offer()) own.check_price(rule, Clauses(rule.clauses).subspan(at + 1), own_words);
}

void check_sentences_of(const Node& paragraph, const Section& section, OwnWords& own) {
    auto after_rule = paragraph.children.begin();
    for (auto node = after_rule; node != paragraph.children.end(); ++node) {
        if (node->as<Rule>() == nullptr) continue;
        const SectionRule& rule = section.rules[node->as<Rule>()->index];
        if (rule.form == SectionRule::Form::choice && rule.has(Clause::Verb::pay))
            own.compare_price(rule, plain_text(Nodes(after_rule, node)));
        after_rule = std::next(node);
    }
}

} // namespace

void check_own_words(const Book& book, Diagnostics& diagnostics) {
    const Game& game = book.game.value();
    OwnWords own(game, diagnostics);
    for (const SheetEntry& entry : game.entries) own.compare(entry.gift.empty() ? entry.use : entry.gift, entry.say);
    for (const NamedRule& rule : game.named)
        if (rule.parameters.empty()) own.compare(rule.steps, rule.say);
    for (const Section& section : book.sections)
        walk(section.body, [&](const Node& node) {
            if (const auto* rule = node.as<Rule>()) check_words_of(section.rules[rule->index], node, own);
            if (node.as<Paragraph>() != nullptr) check_sentences_of(node, section, own);
        });
}

} // namespace tabook
