#include "filter/prose/stat_blocks.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

namespace tabook::prose {
namespace {

using enum Role;

constexpr std::size_t longest_name = 8;

bool is_figure(const Word& word) { return word.is(number) && is_digit(word.text()[0]); }
bool is_in_capitals(const Word& word) { return word.is_capitalised() && upper_case(word.text()) == word.text(); }
bool is_separator(const Word& word) { return word.is(pause) && !contains("()", word.text()) && word.text().size() < 4; }

class StatReader {
  public:
    StatReader(Words words, const Game& game)
        : words_(words), wanted_(game.program.variables_of(rules::Variable::Kind::foe).size()) {}

    std::vector<StatBlock> run() && {
        for (std::size_t at = 0; at < words_.size(); at = std::max(at + 1, done_))
            if (words_[at].is(foe_score) && !read_line(at)) read_rows(at);
        return std::move(blocks_);
    }

  private:
    [[nodiscard]] std::size_t skip_signs(std::size_t at) const { return skip(words_, at, pause); }

    /// The name that ends before `end`: the words since the line or the sentence began, or else its capitals.
    [[nodiscard]] Words name_before(std::size_t end) const {
        while (end > done_ && (is_separator(words_[end - 1]) || words_[end - 1].text() == "(")) --end;
        std::size_t start = end;
        while (start > done_ && end - start <= longest_name && words_[start - 1].text() != ":" &&
               (start == end || !(words_[start].opens_line || words_[start].opens_sentence)))
            --start;
        while (start < end && words_[start].is(pause)) ++start;
        const Words whole = stretch(words_, start, end);
        const bool has_capitals = std::ranges::any_of(whole, is_in_capitals);
        if (!whole.empty() && whole.size() <= longest_name && !has(whole, you, when, link, rule, score) &&
            whole[0].is_capitalised() &&
            (!has_capitals || std::ranges::any_of(whole.first(std::min<std::size_t>(whole.size(), 2)), is_in_capitals)))
            return whole;
        start = end;
        while (start > done_ && is_in_capitals(words_[start - 1]) && words_[start - 1].line == words_[end - 1].line)
            --start;
        return stretch(words_, start, end);
    }

    void add(Words name, std::size_t from, std::size_t to, std::map<int, int> scores) {
        if (!name.empty()) from = std::min(from, static_cast<std::size_t>(name.data() - words_.data()));
        if (to < words_.size() && words_[to].text() == ")" && !name.empty() && name.back().text() != ")") ++to;
        while (to < words_.size() && is_separator(words_[to]) && !words_[to].opens_line) ++to;
        // A score that the sheet does not know may follow.
        const bool is_whole =
            scores.size() == wanted_ && (to == words_.size() || words_[to].opens_line || words_[to].is_capitalised()) &&
            !(to + 1 < words_.size() && is_in_capitals(words_[to]) &&
              is_figure(words_[std::min(skip_signs(to + 1), words_.size() - 1)]) && !words_[to].opens_line);
        if (blocks_.empty() || from != done_) blocks_.push_back({words_.subspan(from, 0)});
        StatBlock& block = blocks_.back();
        block.words = {block.words.data(), words_.data() + to};
        block.foes.push_back({is_whole && !name.empty() ? text_of(name) : "", std::move(scores)});
        done_ = to;
    }

    bool read_line(std::size_t first) {
        std::map<int, int> scores;
        std::size_t end = first;
        for (std::size_t at = first; at < words_.size() && words_[at].is(foe_score); at = skip_signs(end)) {
            const std::size_t figure = skip_signs(at + 1);
            if (figure == words_.size() || !is_figure(words_[figure]) ||
                !scores.emplace(words_[at].foe_variable, words_[figure].value).second)
                break;
            end = figure + 1;
        }
        if (scores.size() < std::min<std::size_t>(wanted_, 2)) return false;
        add(name_before(first), first, end, std::move(scores));
        return true;
    }

    void read_rows(std::size_t first) {
        std::vector<int> columns;
        std::size_t at = first;
        for (; at < words_.size() && words_[at].is(foe_score); at = skip_signs(at + 1))
            columns.push_back(words_[at].foe_variable);
        if (columns.size() != wanted_ || (wanted_ == 1 && !words_[first].line->block->is<Table>())) return;
        // A table's first head may be a word such as "Foe".
        std::size_t from = first;
        while (words_[from].line->block->is<Table>() && from > done_ && !words_[from].opens_line) --from;
        while (read_row(from, at, columns)) from = at = done_;
    }

    bool read_row(std::size_t from, std::size_t start, const std::vector<int>& columns) {
        std::size_t at = start;
        while (at < words_.size() && at - start <= longest_name && !is_figure(words_[at]) &&
               words_[at].line == words_[start].line)
            ++at;
        // "Guard 1  6  5"
        const auto figures_from = [&](std::size_t each) {
            std::size_t figures = 0;
            for (; each < words_.size() && is_figure(words_[each]) && words_[each].line == words_[start].line;
                 ++figures)
                each = skip_signs(each + 1);
            return figures;
        };
        if (figures_from(at) == columns.size() + 1 && !is_separator(words_[at - 1])) at = skip_signs(at + 1);
        if (at == start || figures_from(at) != columns.size()) return false;
        std::size_t end = at;
        while (end > start && is_separator(words_[end - 1])) --end;
        const Words name = stretch(words_, start, end);
        if (name.empty() || has(name, you, when, link, rule)) return false;
        std::map<int, int> scores;
        for (const int column : columns) {
            scores[column] = words_[at].value;
            end = at + 1;
            at = skip_signs(end);
        }
        add(name, from, end, std::move(scores));
        return true;
    }

    Words words_;
    std::size_t wanted_;
    std::vector<StatBlock> blocks_;
    std::size_t done_ = 0; // the end of the last foe
};

} // namespace

std::vector<StatBlock> stat_blocks_in(Words section, const Game& game) { return StatReader(section, game).run(); }

} // namespace tabook::prose
