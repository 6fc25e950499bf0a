// Compares two texts as a reader would: by paragraphs, and then by words.
#pragma once

#include "filter/base/difference.hpp"
#include "filter/collate/copy.hpp"

namespace tabook::collate {

using Keys = std::vector<std::string>;
using Differences = std::vector<Difference>;

/// A patience diff: the keys that each list has once are matched first, so the work stays near the differences.
Differences aligned(const Keys& one, const Keys& other);

/// A text cut into words. Each space, sign and mark counts as one.
class Words {
  public:
    explicit Words(Letters letters);

    [[nodiscard]] const Letters& letters() const { return letters_; }
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    /// Where a word begins among the letters.
    [[nodiscard]] std::size_t start(std::size_t word) const { return starts_[word]; }
    /// How many words begin before a letter.
    [[nodiscard]] std::size_t before(std::size_t letter) const;
    [[nodiscard]] const Letter& first(std::size_t word) const { return letters_[starts_[word]]; }
    [[nodiscard]] std::span<const Letter> span(std::size_t from, std::size_t to) const {
        return std::span(letters_).subspan(starts_[from], starts_[to] - starts_[from]);
    }
    /// Whether the words [from, to) are one or more whole paragraphs.
    [[nodiscard]] bool are_paragraphs(std::size_t from, std::size_t to) const {
        return from < to && (from == 0 || first(from - 1).is_end()) && first(to - 1).is_end();
    }

  private:
    Letters letters_;
    std::vector<std::size_t> starts_;
};

/// Where an insertion or a deletion could stand in several places, it stands where a writer would have made it.
Differences changed_words(const Words& one, const Words& other, Likeness likeness);

} // namespace tabook::collate
