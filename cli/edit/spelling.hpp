// Spelling in the book's language, by Hunspell. Only prose is checked: no name, rule or setting.
#pragma once

#include "cli/lsp/features.hpp"

#include <mutex>

class Hunspell;

namespace tabook {

/// Safe from any thread.
class Speller {
  public:
    /// The words that the author adds are kept in the book's folder, one on a line.
    explicit Speller(const fs::path& book_folder);
    ~Speller();

    /// Whether the system has a `dictionary` for the language, and the `ranges` of the words that it lacks.
    lsp::Json misspelt(const lsp::Query& query);
    /// For the `word` among the parameters.
    lsp::Json suggestions(const lsp::Query& query);
    void learn(const std::string& word);

  private:
    bool load(const Project& project);
    [[nodiscard]] bool knows(const std::string& word) const;

    fs::path own_path_;
    std::mutex mutex_;
    std::set<std::string> own_;
    std::string language_;
    std::unique_ptr<Hunspell> dictionary_;
    std::string encoding_; // the dictionary's
};

} // namespace tabook
