#include "importers/typed/finding/references.hpp"

#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace tabook {
namespace {

constexpr int small = 12; // the most that a die or a score is likely to be
/// After these a number may be one that a thing bears, as in "the key numbered 186".
constexpr std::string_view inscription_words =
    "number numbered číslo číslem nummer número numéro numero numer numerem номер номером";

struct Mention {
    Nodes* inlines = nullptr;
    std::size_t passage = 0;
    std::size_t start = 0;
    std::size_t end = 0;
    int number = 0;
    std::string about{};
    std::array<std::string, 2> phrases{}; // the two words before it, and the one word or sign
    std::optional<Turn> turn{};
    bool stands_alone = false; // as the "3" of "3 points" does not
    bool bold = false;
    bool glued = false;       // to the word before it
    bool in_brackets = false; // round ones
    bool continues = false;   // the one before: "12 or 45", or "turn to 12; if not, to 45"
    bool sure = false;
    bool unusual = false; // its phrase was learnt, in a book that mostly has others
};

/// None after the name of a score, such as "SKILL".
std::array<std::string, 2> phrases_before(std::string_view text) {
    const auto words = split_words(text.substr(text.size() - std::min<std::size_t>(text.size(), 60)));
    if (words.empty() || is_digit(words.back().back())) return {};
    const std::string last = printable(words.back());
    if (letters_of(last).size() > 2 && upper_case(last) == last && lower_case(last) != last) return {};
    if (const char32_t sign = last_code_point(last); !is_letter(sign))
        return {"", std::u32string_view(U".,-–+/!?").find(sign) == npos ? utf8(sign) : ""};
    return {words.size() > 1 ? lower_case(cat(printable(words[words.size() - 2]), ' ', last)) : "", lower_case(last)};
}

class Linker {
  public:
    Linker(const std::map<int, std::string>& names, std::set<int> linked) : names_(names), found_{std::move(linked)} {}

    void gather(Nodes& nodes, std::size_t passage) {
        for (Node& node : nodes) {
            if (node.is_one_of<Paragraph, Heading>()) gather_in(node.children, passage);
            if (node.is<Link>()) leads_on(passage);
            if (!node.is<Link>()) gather(node.children, passage);
        }
    }

    void leads_on(std::size_t passage) { leading_on_.insert(passage); }

    References run() && {
        take_known_phrases();
        learn_phrases(0);
        learn_phrases(1);
        take_the_like();
        take_the_bracketed();
        list_doubts();
        make_links();
        return std::move(found_);
    }

  private:
    void gather_in(Nodes& inlines, std::size_t passage) {
        constexpr std::size_t context = 30;
        constexpr std::size_t most_runs = 500; // of a paragraph whose emphasis is looked at
        const std::string flat = flat_text(inlines);
        const std::string_view text = flat;
        for (std::size_t start = 0, end = 0, last = npos; (start = text.find_first_of("0123456789", end)) != npos;
             last = end) {
            end = std::min(text.find_first_not_of("0123456789", start), text.size());
            const std::string_view before = text.substr(0, start);
            const int number = number_in_heading(text.substr(start, end - start));
            const bool within = (start > 0 && is_alpha(before.back()) && !turn_before(before)) ||
                                (last != npos && start - last == 1 && text[last] != ' ');
            if (number == 0 || within) continue;
            const bool bracketed = before.ends_with('[') && text.substr(end).starts_with(']');
            const std::size_t from = start - std::min(start, context);
            Mention mention{&inlines,
                            passage,
                            start - (bracketed ? 1 : 0),
                            end + (bracketed ? 1 : 0),
                            number,
                            replace_all(printable(text.substr(from, end - from + context / 2)), "\n", " "),
                            phrases_before(before),
                            turn_before(before),
                            ends_number(text.substr(end))};
            mention.glued = start > 0 && is_alpha(before.back());
            mention.in_brackets = before.ends_with('(') && text.substr(end).starts_with(')');
            mention.bold = inlines.size() < most_runs && is_bold(inlines, start, end) &&
                           !(start > 1 && is_bold(inlines, start - 2, start));
            mention.continues =
                last != npos && start - last < 10 && !mentions_.empty() && mentions_.back().inlines == &inlines &&
                mentions_.back().end == last &&
                among(lower_case(trim(text.substr(last, start - last))), "or oder o ou nebo lub или eller");
            mention.continues = mention.continues || shortens_the_last(mention);
            if (bracketed) mention.turn = Turn{0, true, ""};
            mentions_.push_back(std::move(mention));
        }
    }

    /// Whether only the last word of the phrase before is said again, after a comma.
    [[nodiscard]] bool shortens_the_last(const Mention& mention) const {
        return !mentions_.empty() && mentions_.back().inlines == mention.inlines && !mention.phrases[1].empty() &&
               mentions_.back().phrases[1] == mention.phrases[1] && contains(mention.phrases[0], ", ");
    }

    /// As a die or a score could be, in a book whose numbers go far higher.
    [[nodiscard]] bool is_small(int number) const { return number <= small && names_.rbegin()->first > 40; }

    void accept(Mention& mention) {
        mention.sure = names_.contains(mention.number);
        if (mention.sure) found_.reached.insert(mention.number);
    }

    /// Where more words follow, as in "go to 3 shops", the phrase counts only if the book mostly means a section by it.
    void take_known_phrases() {
        std::map<std::string, int> balance;
        std::map<std::string_view, int> languages;
        for (const Mention& each : mentions_)
            if (each.turn) balance[each.phrases[0]] += each.stands_alone ? 1 : -1;
        for (Mention& each : mentions_) {
            if (!each.turn || !(each.stands_alone || each.turn->names_section ||
                                (balance[each.phrases[0]] > 2 && each.number > small)))
                continue;
            accept(each);
            ++languages[each.turn->language];
        }
        languages.erase("");
        if (!languages.empty())
            found_.language =
                std::ranges::max_element(languages, {}, &std::pair<const std::string_view, int>::second)->first;
    }

    /// A phrase of the book's own is followed by many different sections' numbers, which range over the book or which
    /// nothing else leads to. "Lose" is followed by the same few small ones.
    [[nodiscard]] bool sends_readers(const std::vector<Mention*>& uses) const {
        std::set<int> numbers;
        std::size_t sound = 0;
        for (const Mention* each : uses)
            if (each->stands_alone && names_.contains(each->number)) {
                ++sound;
                numbers.insert(each->number);
            }
        if (numbers.size() < 2 || 10 * sound < 7 * uses.size() || 5 * numbers.size() < 2 * sound) return false;
        const int middle = *std::next(numbers.begin(), std::ssize(numbers) / 2);
        const auto fresh = std::ranges::count_if(numbers, [&](int number) { return !found_.reached.contains(number); });
        return !is_small(middle) && (5 * fresh >= 3 * std::ssize(numbers) || (numbers.size() > 4 && middle > 40));
    }

    /// `which` picks one of each mention's `phrases`.
    void learn_phrases(std::size_t which) {
        std::map<std::string, std::vector<Mention*>> uses;
        for (Mention& each : mentions_)
            if (!each.sure && !each.phrases.at(which).empty()) uses[each.phrases.at(which)].push_back(&each);
        std::erase_if(uses, [&](const auto& phrase) { return !sends_readers(phrase.second); });
        const auto known = std::ranges::count_if(mentions_, &Mention::sure);
        for (const auto& [phrase, all] : uses)
            for (Mention* each : all) {
                each->unusual = 10 * std::ssize(all) < known;
                // A link would give away the secret of "a key that bears the number 186".
                if (each->unusual && among(each->phrases[1], inscription_words)) continue;
                if (!each->turn) each->turn = Turn{};
                if (each->stands_alone || each->number > small) accept(*each);
            }
    }

    /// Those that continue a reference, and those in bold if the book mostly sets its references so.
    void take_the_like() {
        const auto sure = std::ranges::count_if(mentions_, &Mention::sure);
        const bool bold_means =
            2 * std::ranges::count_if(mentions_, [](const Mention& each) { return each.sure && each.bold; }) > sure;
        for (Mention& each : mentions_)
            if (each.stands_alone && ((each.continues && (&each)[-1].sure) ||
                                      (bold_means && each.bold && !each.phrases[1].empty() && !is_small(each.number))))
                accept(each);
    }

    /// "South (3) or east (4)?", in a section with no other way on, where nothing else leads to one of them; or
    /// anywhere, if both are too high to count things.
    void take_the_bracketed() {
        std::set<std::size_t> led_on = leading_on_;
        for (const Mention& each : mentions_)
            if (each.sure) led_on.insert(each.passage);
        std::set<const Nodes*> choices;
        for (const Mention& each : mentions_)
            if (each.in_brackets && !led_on.contains(each.passage) && each.number > names_.begin()->first &&
                names_.contains(each.number) && !found_.reached.contains(each.number))
                choices.insert(each.inlines);
        for (std::size_t i = 1; i < mentions_.size(); ++i)
            if (const auto pair = std::span(mentions_).subspan(i - 1, 2);
                pair[0].inlines == pair[1].inlines && std::ranges::all_of(pair, [&](const Mention& each) {
                    return each.in_brackets && each.number > small && names_.contains(each.number);
                }))
                choices.insert(pair[0].inlines);
        for (Mention& each : mentions_)
            if (each.in_brackets && !each.sure && choices.contains(each.inlines)) {
                accept(each);
                if (each.sure) found_.guessed.push_back({each.passage, each.number, each.about});
            }
    }

    /// `cued` says that the word or sign before it often stands before a reference.
    void list_doubt(const Mention& mention, bool cued) {
        const Doubt doubt{mention.passage, mention.number, mention.about};
        const bool exists = names_.contains(mention.number);
        const bool suspect = cued || (mention.number > 1 && !found_.reached.contains(mention.number));
        if (!exists && mention.turn && mention.stands_alone) found_.missing.push_back(doubt);
        if (exists && !mention.sure && (mention.turn || (mention.stands_alone && suspect)))
            found_.doubtful.push_back(doubt);
        if (mention.sure && (mention.unusual || (!mention.stands_alone && !mention.turn->names_section)))
            found_.guessed.push_back(doubt);
    }

    void list_doubts() {
        std::set<std::string> cues{"("};
        for (const Mention& each : mentions_)
            if (each.sure && !each.phrases[1].empty()) cues.insert(each.phrases[1]);
        for (const Mention& each : mentions_) list_doubt(each, cues.contains(each.phrases[1]));
    }

    void make_links() {
        // A note's paragraphs move when the one that holds it changes, so they come first.
        for (auto each = mentions_.rbegin(); each != mentions_.rend();) {
            Nodes& inlines = *each->inlines;
            std::vector<Substitution> links;
            for (; each != mentions_.rend() && each->inlines == &inlines; ++each)
                if (each->sure)
                    links.push_back({each->start,
                                     each->end,
                                     {text_node(each->glued ? " " : ""), bare_link(names_.at(each->number))}});
            std::ranges::reverse(links);
            replace_text(inlines, std::move(links));
        }
    }

    const std::map<int, std::string>& names_;
    References found_;
    std::vector<Mention> mentions_;
    std::set<std::size_t> leading_on_; // the passages that have links already
};

} // namespace

References link_references(const std::vector<Nodes*>& passages, const std::map<int, std::string>& names,
                           std::set<int> linked) {
    if (names.empty()) return {};
    Linker linker(names, std::move(linked));
    linker.leads_on(0); // the front matter has no choices
    for (std::size_t i = 0; i < passages.size(); ++i) linker.gather(*passages[i], i);
    return std::move(linker).run();
}

} // namespace tabook
