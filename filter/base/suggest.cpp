#include "filter/base/suggest.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace tabook {
namespace {

constexpr std::size_t longest_word = 63;

std::u32string fold_name(std::string_view word) {
    std::u32string out = code_points(lower_case(word));
    std::ranges::replace_if(
        out, [](char32_t c) { return c == ' ' || c == '_'; }, U'-');
    return out;
}

/// Edits between two words, a swap of neighbours counting as one. Gives up above `most`.
std::size_t distance(std::u32string_view a, std::u32string_view b, std::size_t most) {
    std::array<std::array<std::size_t, longest_word + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].begin() + b.size() + 1, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        std::size_t least = row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
            least = std::min(least, row[j]);
        }
        if (least > most) return least;
    }
    return rows[a.size() % 3][b.size()];
}

} // namespace

Suggester::Suggester(std::vector<std::string> words) : words_(std::move(words)) {}

std::optional<std::string> Suggester::nearest(std::string_view typed, Reach reach) {
    const std::u32string wanted = fold_name(typed);
    if (wanted.empty() || wanted.size() > longest_word) return std::nullopt;
    while (folded_.size() < words_.size()) folded_.push_back(fold_name(words_[folded_.size()]));

    std::size_t to_beat = wanted.size() < 3 ? 1 : wanted.size() < 7 ? 2 : 3;
    if (reach == Reach::any) to_beat = longest_word;
    std::optional<std::string> best;
    for (std::size_t i = 0; i < words_.size() && to_beat > 0 && budget_ > 0; ++i) {
        const std::u32string& word = folded_[i];
        const auto [shorter, longer] = std::minmax({word.size(), wanted.size()});
        --budget_;
        if (longer > longest_word || longer - shorter >= to_beat) continue;
        budget_ -= static_cast<std::ptrdiff_t>(shorter * longer);
        if (const std::size_t edits = distance(wanted, word, to_beat - 1); edits < to_beat) {
            to_beat = edits;
            best = words_[i];
        }
    }
    return best;
}

std::string Suggester::hint(std::string_view typed, std::string_view otherwise, std::string_view before) {
    const auto word = nearest(typed);
    return word ? cat("did you mean ", before, *word, "?") : std::string(otherwise);
}

Suggester suggest_among(std::string_view words) {
    const auto list = split_words(words);
    return Suggester({list.begin(), list.end()});
}

} // namespace tabook
