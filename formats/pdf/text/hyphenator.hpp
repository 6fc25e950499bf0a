// Where words may be divided, by libhyphen and the patterns that are installed for the book's language.
#pragma once

#include "formats/compose/job.hpp"

#include <memory>

namespace tabook {

class Hyphenator {
  public:
    /// Warns if the language has no patterns here; no word is divided then.
    explicit Hyphenator(const Job& job);

    /// Byte offsets in a word, which may have punctuation about it.
    [[nodiscard]] std::vector<std::size_t> points(std::string_view word) const;

  private:
    struct Dictionary;
    std::shared_ptr<const Dictionary> dictionary_;
    bool elides_ = false; // as in "l'aventure"
};

} // namespace tabook
