#include "filter/game/tokens.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tabook::draft {
namespace {

bool is_name_part(char32_t c) { return is_word_character(c) || c == '_'; }

/// As they are typed, or as a word processor improves them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> signs{{{"<=", "<="},
                                                                               {">=", ">="},
                                                                               {"!=", "!="},
                                                                               {"==", "="},
                                                                               {"<>", "!="},
                                                                               {"...", ".."},
                                                                               {"..", ".."},
                                                                               {"…", ".."},
                                                                               {"≤", "<="},
                                                                               {"≥", ">="},
                                                                               {"≠", "!="},
                                                                               {"−", "-"},
                                                                               {"–", "-"},
                                                                               {"—", "-"},
                                                                               {"×", "*"},
                                                                               {"÷", "/"},
                                                                               {"·", "*"}}};

class Tokeniser {
  public:
    Tokeniser(std::string_view text, Place place, const Sources& sources)
        : text_(text), place_(place), sources_(sources), written_to_(place.part(0, 0)) {}

    std::vector<Token> run() && {
        for (std::size_t end = 0; (at_ = skip_spaces(end)) < text_.size(); end = at_) {
            const std::size_t start = at_;
            Token token = next();
            const Place written = sources_.find_spread(written_to_, text_.substr(start, at_ - start));
            token.place = written.known() ? written : place_.part(start, at_ - start);
            written_to_ = token.place.after();
            tokens_.push_back(std::move(token));
        }
        return std::move(tokens_);
    }

  private:
    [[nodiscard]] std::size_t skip_spaces(std::size_t from) const {
        const std::string_view rest = trim(text_.substr(from));
        return rest.empty() ? text_.size() : offset_within(text_, rest);
    }

    [[nodiscard]] char32_t peek(std::size_t at) const { return at < text_.size() ? next_code_point(text_, at) : 0; }

    std::string_view take(std::size_t size) { return text_.substr(std::exchange(at_, at_ + size), size); }

    int take_number(int most, std::string_view what) {
        const Place place = place_.part(at_, 1);
        const std::string_view digits = take(std::min(text_.find_first_not_of("0123456789", at_), text_.size()) - at_);
        const long long value = parse_integer(digits).value_or(most + 1LL);
        if (value > most)
            refuse_size(place.part(0, digits.size()), cat(what, " may be at most ", most), "use a smaller one");
        return static_cast<int>(value);
    }

    Token next() {
        const std::string_view rest = text_.substr(at_);
        const bool begins_step = !tokens_.empty() && (tokens_.size() == 1 || tokens_[tokens_.size() - 2].is(";"));
        if (begins_step && (tokens_.back().is("go") || (tokens_.back().is("note") && rest[0] != '(')) && rest[0] != ';')
            return {Token::Kind::word, std::string(take(trim(rest.substr(0, rest.find(';'))).size()))};
        if (is_digit(rest[0])) return {Token::Kind::number, {}, take_number(limits::rule_number, "a number in a rule")};
        if (const std::size_t end = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
            (rest[0] == 'd' || rest[0] == 'D') && end > 1 && !is_name_part(peek(at_ + end))) {
            ++at_;
            return {Token::Kind::dice, {}, take_number(limits::die_sides, "a die's sides")};
        }
        if (is_name_part(peek(at_))) return word();
        if (std::u32string_view(U"\"“”„«'‘").find(peek(at_)) != npos) return text();
        for (const auto& [typed, plain] : signs)
            if (rest.starts_with(typed)) {
                take(typed.size());
                return {Token::Kind::sign, std::string(plain)};
            }
        return {Token::Kind::sign, std::string(take(utf8(peek(at_)).size()))};
    }

    Token word() {
        std::size_t end = at_;
        while (is_name_part(peek(end)) || (peek(end) == '.' && is_letter(peek(end + 1)))) next_code_point(text_, end);
        return {Token::Kind::word, std::string(take(end - at_))};
    }

    Token text() {
        const Place place = place_.part(at_, 1);
        const bool single = peek(at_) == '\'' || peek(at_) == U'‘';
        next_code_point(text_, at_);
        const std::u32string_view closing = single ? U"'’" : U"\"”“»";
        for (std::size_t end = at_; end < text_.size(); next_code_point(text_, end))
            if (closing.find(peek(end)) != npos) {
                const auto words = split_words(take(end - at_));
                next_code_point(text_, at_);
                return {Token::Kind::text, join({words.begin(), words.end()}, " ")};
            }
        throw BadRule{place, "these words have no closing quotation mark", "write them as in may \"Test your Luck\""};
    }

    std::string_view text_;
    Place place_;
    const Sources& sources_;
    Place written_to_; // the end of the last token in the source
    std::size_t at_ = 0;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokens_of(std::string_view text, Place place, const Sources& sources) {
    if (text.size() > limits::rule_bytes)
        refuse_size(place.part(0, 1), cat("this rule is longer than ", count_of(limits::rule_bytes, "character")),
                    "split it, or move part of it into the sheet's `rules`");
    return Tokeniser(text, place, sources).run();
}

bool is_rule_name(std::string_view name) {
    const std::u32string all = code_points(name);
    const bool die = name.size() > 1 && name[0] == 'd' && std::ranges::all_of(name.substr(1), is_digit);
    return !all.empty() && !is_number(all[0]) && !die && std::ranges::all_of(all, is_name_part) &&
           std::ranges::none_of(all, is_capital) &&
           !among(name, "gain lose pay set roll let if else may often must go say all items and or not in min max "
                        "first round foe");
}

} // namespace tabook::draft
