// A section's text as one row of words, each with its meaning and its place in the source.
#pragma once

#include "filter/prose/vocabulary.hpp"

#include <deque>

namespace tabook::prose {

/// The text of a paragraph, or of a table's row.
struct Line {
    Text text{};
    const Node* block = nullptr; // that it lies in, with nothing but divs round that
    bool gated = false;          // a div's rule says who reads it
};

/// A word, a phrase of the vocabulary, a sign, a link or a written rule.
struct Word : Meaning {
    const Line* line = nullptr;
    std::size_t from = 0;
    std::size_t to = 0;
    const Node* node = nullptr;        // a link's
    const SectionRule* rule = nullptr; // a rule's, or a link's
    bool opens_sentence = false;
    bool opens_line = false; // as the author typed it
    bool quoted = false;

    [[nodiscard]] std::string_view text() const { return std::string_view(line->text.text).substr(from, to - from); }
    [[nodiscard]] bool is_capitalised() const;
    /// Nowhere if Markdown cannot be written there.
    [[nodiscard]] Place place() const;
};
using Words = std::span<const Word>;

template <class... Roles> const Word* first_of(Words words, Roles... any) {
    const auto found = std::ranges::find_if(words, [&](const Word& word) { return word.is(any...); });
    return found == words.end() ? nullptr : &*found;
}
template <class... Roles> bool has(Words words, Roles... any) { return first_of(words, any...) != nullptr; }
template <class... Roles> bool has_only(Words words, Roles... any) {
    return std::ranges::all_of(words, [&](const Word& word) { return word.is(any...); });
}
template <class... Roles> std::size_t count(Words words, Roles... any) {
    return static_cast<std::size_t>(std::ranges::count_if(words, [&](const Word& word) { return word.is(any...); }));
}
/// The index of the first word from `at` on that has none of these roles.
template <class... Roles> std::size_t skip(Words words, std::size_t at, Roles... any) {
    while (at < words.size() && words[at].is(any...)) ++at;
    return at;
}
/// Likewise backwards: the index after the last word before `at` that has none of them.
template <class... Roles> std::size_t skip_back(Words words, std::size_t at, Roles... any) {
    while (at > 0 && words[at - 1].is(any...)) --at;
    return at;
}
inline Words stretch(Words words, std::size_t from, std::size_t to) { return words.subspan(from, to - from); }

/// As the author wrote them, on one line. They lie in one Line.
std::string text_of(Words words);
std::vector<Words> sentences_of(Words words);
bool is_question(Words sentence);

/// Leaves out what the site does not play or has played already: notes, fights, markets, text for other editions, and
/// what the author has marked as `.prose`.
class Script {
  public:
    Script(const Nodes& blocks, std::span<const SectionRule> rules, Vocabulary& vocabulary);
    Script(const Script&) = delete;

    [[nodiscard]] Words words() const { return words_; }

  private:
    void read_blocks(const Nodes& blocks, const Node* top, bool gated);
    void gather(const Nodes& inlines, Line& line);
    void cut(const Line& line);

    std::span<const SectionRule> rules_;
    Vocabulary& vocabulary_;
    std::deque<Line> lines_;
    std::vector<Word> words_;
    std::deque<const Node*> objects_; // of the line in hand
};

} // namespace tabook::prose
