#include "importers/typed/finding/names.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace tabook {
namespace {

/// A noun mostly follows these.
constexpr std::string_view articles =
    "the a an some your his her their der die das den dem ein eine einen einem le la les un "
    "une l el los las una il lo gli uno um uma en ett";
/// A short book is too short to show that these are common.
constexpr std::string_view dull_words =
    "the and but for not you your are was were has have had his her him she its they them their there here this that "
    "these those with from into onto over under out off then than when what which who will would can may must all any "
    "some one two three now still again very more most other same each both only just back down about after before "
    "because otherwise rather turn roll die dice lose add deduct reduce restore test point points section paragraph "
    "page number total wish want many adventure sheet";

struct TellingWord {
    std::string text;
    bool after_article = false;
    bool capitals = false; // not for beginning a sentence
    bool joined = false;   // to the word before, by a space alone
};

void gather_prose(const Nodes& nodes, std::string& prose) {
    for (const Node& node : nodes) {
        if (const auto* text = node.as<Text>()) prose += text->text;
        if (!node.is_one_of<Note, Image>()) gather_prose(node.children, prose);
        if (is_block(node) || node.is<LineBreak>()) prose += '.';
    }
}

std::vector<TellingWord> words_of_text(const Nodes& nodes) {
    constexpr std::size_t longest = 16;
    constexpr std::size_t longest_east_asian = 4; // which has no spaces
    std::string prose;
    gather_prose(nodes, prose);
    const std::u32string text = code_points(replace_all(prose, no_break_space, " "));
    std::vector<TellingWord> words;
    const auto in_word = [](char32_t c) { return is_letter(c) || is_mark(c); };
    for (auto end = text.begin(), start = end; (start = std::find_if(end, text.end(), is_letter)) != text.end();) {
        const std::u32string_view gap(end, start);
        end = std::find_if_not(start, text.end(), in_word);
        const std::u32string_view word(start, end);
        const bool joined = !words.empty() && (gap == U" " || gap == U"'" || gap == U"’" || gap == U"-");
        words.push_back({lower_case(utf8(word.substr(0, is_east_asian(word[0]) ? longest_east_asian : longest))),
                         joined && among(words.back().text, articles),
                         is_capital(word[0]) && (joined || (word.size() > 1 && is_capital(word[1]))), joined});
    }
    return words;
}

class WordChooser {
  public:
    explicit WordChooser(const std::vector<ManuscriptPart>& parts) {
        for (const ManuscriptPart& part : parts) {
            const std::vector<TellingWord>& words = words_.emplace_back(words_of_text(part.body));
            std::unordered_set<std::string_view> seen;
            for (const TellingWord& word : words)
                if (seen.insert(word.text).second) ++parts_with_[word.text];
        }
    }

    /// The word that tells most; if it comes only once, with a neighbour that tells something too.
    [[nodiscard]] std::string telling_words(std::size_t part) const {
        const std::vector<TellingWord>& words = words_[part];
        std::unordered_map<std::string_view, int> uses;
        for (const TellingWord& word : words) ++uses[word.text];
        std::vector<double> weights;
        for (const TellingWord& word : words) {
            constexpr double early_words = 40;
            weights.push_back(rarity(word) * std::sqrt(uses[word.text]) * (word.after_article ? 1.5 : 1) *
                              (word.capitals ? 1.3 : 1) *
                              (1 + early_words / (early_words + static_cast<double>(weights.size()))));
        }
        const auto best = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
        if (words.empty() || weights[best] <= 0) return {};
        const bool pairs = uses[words[best].text] == 1 && best + 1 < words.size() && words[best + 1].joined &&
                           2 * rarity(words[best + 1]) > rarity(words[best]);
        return pairs ? cat(words[best].text, ' ', words[best + 1].text) : words[best].text;
    }

  private:
    [[nodiscard]] double rarity(const TellingWord& word) const {
        if (word.text.size() < 3 || among(word.text, dull_words) || among(word.text, articles)) return 0;
        return std::log(static_cast<double>(words_.size()) / parts_with_.at(word.text));
    }

    std::vector<std::vector<TellingWord>> words_; // of each part
    std::unordered_map<std::string, int> parts_with_;
};

std::string first_words(std::string_view title) {
    constexpr std::size_t most = 4;
    const std::string spaced = replace_all(title, ".", " ");
    const auto words = split_words(spaced);
    const std::size_t first = words.size() > 1 && among(ascii_lower(words[0]), "the a an") ? 1 : 0;
    std::string kept;
    for (std::size_t i = first; i < std::min(words.size(), first + most); ++i)
        append(kept, ' ', utf8(code_points(words[i]).substr(0, 20)));
    return kept;
}

} // namespace

void name_sections(std::vector<ManuscriptPart>& parts) {
    const WordChooser chooser(parts);
    SectionNames giver;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        ManuscriptPart& part = parts[i];
        if (!part.is_section) continue;
        const std::string title = plain_text(part.title);
        const std::string words = letters_of(title).empty() ? chooser.telling_words(i) : first_words(title);
        part.name = giver.like(part.number != 0 ? cat('s', part.number, ' ', words)
                               : words.empty()  ? "untitled"
                                                : words);
    }
}

} // namespace tabook
