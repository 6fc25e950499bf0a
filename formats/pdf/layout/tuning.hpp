// Scores and searches numberings on the PDF's real pages.
#pragma once

#include "formats/pdf/layout/layout.hpp"
#include "shuffler/search.hpp"

#include <deque>

namespace tabook {

class Tuner {
  public:
    using Progress = std::function<void(double done)>;

    /// Lays the book out, with the job's numbers. Its translations must have the same sections under the same numbers.
    /// A score is then the book's own, with the spoilers of all languages.
    explicit Tuner(const Job& job, std::span<const Job> translations = {});

    /// On the pages that these numbers would print.
    Score score_of(const Numbers& numbers);
    /// Likewise, of each language alone, the book first. Sections have its indices in all.
    std::vector<Score> scores_of(const Numbers& numbers);
    /// On the first layout. Exact unless the marks of riddles change a section's height.
    [[nodiscard]] Score estimate(const Numbers& numbers) const;

    /// From the job's numbers. With `home`, the numbers of a lock, as few sections as can be leave those.
    Numbers search(const Numbers* home, const Progress& progress);

    [[nodiscard]] const Relations& relations() const { return relations_; }

  private:
    struct Language {
        Language(const Job& own, const Job& original);
        MeasuredBook measure(const Numbers& numbers);

        const Job& job;
        Compositor compositor;
        std::vector<std::size_t> origins; // the original's index of each section
    };

    [[nodiscard]] Relations all_relations() const;
    std::vector<MeasuredBook> measure(const Numbers& numbers);

    const Job& job_;
    std::deque<Language> languages_;
    Relations relations_;
    std::vector<MeasuredBook> first_;
};

} // namespace tabook
