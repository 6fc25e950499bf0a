#include "filter/prose/words.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/turn_phrases.hpp"

namespace tabook::prose {
namespace {

// In a Line's text.
constexpr char object_sign = '\1';
constexpr char break_sign = '\r';
constexpr char cell_sign = '|';

bool is_left_out(const Node& node) {
    const auto* div = node.as<Div>();
    const auto* span = node.as<Element>();
    return !node.editions.has(Edition::site) || (span != nullptr && has_class(span->attributes, "prose")) ||
           (div != nullptr && std::ranges::any_of(div->attributes.classes, [](const std::string& name) {
                return among(name, "prose fight market sheet");
            }));
}

/// Cuts one Line into words.
class Cutter {
  public:
    Cutter(const Line& line, std::vector<Word>& out) : line_(line), text_(line.text.text), out_(out) {}

    /// The words up to the next sign that is no part of a phrase.
    void add_words(std::size_t from, std::size_t to, Vocabulary& vocabulary) {
        const std::vector<std::string_view> all = words_of(text_.substr(from, to - from));
        for (std::span left(all); !left.empty();) {
            const auto [meaning, size] = vocabulary.look_up(left);
            const auto start = offset_within(text_, left[0]);
            add(meaning, start, static_cast<std::size_t>(left[size - 1].end() - text_.begin()));
            left = left.subspan(size);
        }
    }

    void add_sign(char32_t sign, std::size_t from, std::size_t to) {
        const bool after_space = from == 0 || is_space(text_[from - 1]);
        if (is_one_of(sign, U"“”„«»\"‘’")) {
            quoted_ = sign == U'«' || (sign != U'»' && after_space);

        } else if (is_one_of(sign, U"-–") && !is_first() && out_.back().is(Role::number) &&
                   trim(text_.substr(to, 2)).find_first_of("0123456789") == 0) {
            add(Meaning{}.add(Role::through), from, to);
        } else {
            const bool was_stopped = std::exchange(stopped_, false);
            add(Meaning{}.add(sign == '+' ? Role::gain : Role::pause), from, to);
            stopped_ = was_stopped || is_one_of(sign, U".!?…");
        }
    }

    Word& add_object(std::size_t at) { return add({}, at, at + 1); }

    /// Gives the words before a link their role.
    void mark_turn(std::size_t link) {
        const auto turn = turn_before(text_.substr(0, link));
        for (std::size_t i = out_.size() - 1; turn && i > first_ && out_[i - 1].from >= turn->start; --i)
            static_cast<Meaning&>(out_[i - 1]) = Meaning{}.add(Role::turn);
    }

  private:
    [[nodiscard]] bool is_first() const { return out_.size() == first_; }

    Word& add(const Meaning& meaning, std::size_t from, std::size_t to) {
        Word word{meaning, &line_, from, to};
        const std::size_t before = is_first() ? 0 : out_.back().to;
        const std::string_view gap = text_.substr(before, from - before);
        word.opens_line = is_first() || gap.find_first_of("\n\r") != npos;
        // Choices are often typed with no stop after their numbers.
        const bool unstopped =
            !is_first() && word.is_capitalised() && (out_.back().is(Role::link) || word.is(Role::when));
        // A line may be broken within a sentence, too.
        const bool opens_anew = gap.find(break_sign) != npos && (word.is_capitalised() || word.is(Role::number)) &&
                                !word.is(Role::score) &&
                                (is_first() || !out_.back().is(Role::filler, Role::gain, Role::lose, Role::you));
        word.opens_sentence = std::exchange(stopped_, false) || opens_anew || is_first() || unstopped;
        word.quoted = quoted_;
        return out_.emplace_back(word);
    }

    const Line& line_;
    std::string_view text_;
    std::vector<Word>& out_;
    std::size_t first_ = out_.size();
    bool stopped_ = false;

    bool quoted_ = false;
};

/// Whether the character parts phrases, as spaces, and hyphens and apostrophes within words, do not.
bool is_sign(std::string_view text, std::size_t at, char32_t c, std::size_t next) {
    if (is_word_character(c) || is_one_of(c, U" \n\r\t\u00a0\u202f")) return false;
    if (!is_one_of(c, U"-'’") || next == text.size()) return true;
    return !is_letter(last_code_point(text.substr(0, at))) || !is_letter(next_code_point(text, next));
}

} // namespace

bool Word::is_capitalised() const {
    std::size_t at = 0;
    return is_capital(next_code_point(text(), at));
}

Place Word::place() const {
    if (node != nullptr) return node->place;
    const Text own = line->text.part(from, to - from);
    return std::ranges::any_of(own.origins, &Origin::in_html) ? Place{} : own.place();
}

std::string text_of(Words words) {
    std::string text = words.front().line->text.text.substr(words.front().from, words.back().to - words.front().from);
    std::ranges::replace_if(
        text, [](char c) { return is_space(c) || c == object_sign; }, ' ');
    return text;
}

std::vector<Words> sentences_of(Words words) {
    std::vector<Words> sentences;
    for (std::size_t start = 0, end = 1; end <= words.size(); ++end)
        if (end == words.size() || words[end].opens_sentence)
            sentences.push_back(stretch(words, std::exchange(start, end), end));
    return sentences;
}

bool is_question(Words sentence) { return sentence.back().text() == "?"; }

Script::Script(const Nodes& blocks, std::span<const SectionRule> rules, Vocabulary& vocabulary)
    : rules_(rules), vocabulary_(vocabulary) {
    read_blocks(blocks, nullptr, false);
}

void Script::read_blocks(const Nodes& blocks, const Node* top, bool gated) {
    for (const Node& block : blocks) {
        if (is_left_out(block)) continue;
        if (block.is_one_of<Paragraph, Row, Heading>()) {
            Line& line = lines_.emplace_back(Line{{}, top != nullptr ? top : &block, gated});
            gather(block.children, line);
            cut(line);
        } else {
            read_blocks(block.children, top != nullptr || block.is_one_of<Div, Rule>() ? top : &block,
                        gated || block.is<Rule>());
        }
    }
}

void Script::gather(const Nodes& inlines, Line& line) {
    for (const Node& node : inlines) {
        if (const auto* text = node.as<Text>(); text != nullptr && !is_left_out(node)) {
            line.text.append(*text);
        } else if (node.is<LineBreak>()) {
            line.text.text += break_sign;
        } else if (node.is_one_of<Styled, Element, Cell, Paragraph>() && !is_left_out(node)) {
            gather(node.children, line);
            if (node.is<Cell>()) line.text.text += cell_sign;
        } else if (!node.is<Anchor>()) {
            line.text.text += object_sign;
            objects_.push_back(&node);
        }
    }
}

void Script::cut(const Line& line) {
    const std::string_view text = line.text.text;
    Cutter cutter(line, words_);
    std::size_t done = 0;
    for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
        const char32_t c = next_code_point(text, next);
        if (!is_sign(text, at, c, next)) continue;
        cutter.add_words(std::exchange(done, next), at, vocabulary_);
        if (c != object_sign || objects_.empty()) {
            cutter.add_sign(c, at, next);
            continue;
        }
        Word& word = cutter.add_object(at);
        word.node = objects_.front();
        objects_.pop_front();
        if (is_left_out(*word.node)) continue;
        if (const auto* rule = word.node->as<Rule>(); rule != nullptr && rule->index < rules_.size()) {
            word.rule = &rules_[rule->index];
            if (word.rule->form == SectionRule::Form::choice) word.node = word.node->children.data();
        }
        if (const auto* link = word.node->as<Link>(); link != nullptr && link->leads_on()) {
            word.add(Role::link);
            cutter.mark_turn(at);
        } else if (word.rule != nullptr) {
            word.add(Role::rule);
        }
    }
    cutter.add_words(done, text.size(), vocabulary_);
    objects_.clear();
}

} // namespace tabook::prose
