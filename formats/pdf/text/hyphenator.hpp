// Where words may be divided, by libhyphen and the patterns that are installed for the book's language.
#pragma once

#include "formats/compose/job.hpp"

#include <tsl/robin_map.h>

#include <future>
#include <memory>

namespace tabook {

/// Each thread needs a copy, which shares the patterns.
class Hyphenator {
  public:
    /// Warns if the language has no patterns here; no word is divided then. A second thread loads them.
    explicit Hyphenator(const Job& job);

    /// Loads a language's patterns for later Hyphenators, if they are the same for every book.
    static void preload(const std::string& tag, const std::vector<fs::path>& data_folders);

    /// Until the patterns are loaded, and the job's sources are no longer read.
    void wait() const {
        if (dictionary_.valid()) dictionary_.wait();
    }
    /// Byte offsets in a word, which may have punctuation about it.
    [[nodiscard]] std::vector<std::size_t> points(std::string_view word);

  private:
    struct Dictionary;
    std::shared_future<std::shared_ptr<const Dictionary>> dictionary_;
    tsl::robin_map<std::string, std::string> marks_; // a word comes again with other punctuation
    bool elides_ = false;                            // as in "l'aventure"
};

} // namespace tabook
