// Scores and searches numberings on the PDF's real pages.
#pragma once

#include "formats/pdf/layout/layout.hpp"
#include "shuffler/search.hpp"

namespace tabook {

class Tuner {
  public:
    using Progress = std::function<void(double done)>;

    /// Lays the book out, with the job's numbers.
    explicit Tuner(const Job& job);

    /// On the pages that these numbers would print.
    Score score_of(const Numbers& numbers);
    /// On the first layout. Exact unless the marks of riddles change a section's height.
    [[nodiscard]] Score estimate(const Numbers& numbers) const;

    /// From the job's numbers. With `home`, the numbers of a lock, as few sections as can be leave those.
    Numbers search(const Numbers* home, const Progress& progress);

    [[nodiscard]] const Relations& relations() const { return relations_; }

  private:
    MeasuredBook measure(const Numbers& numbers);

    const Job& job_;
    Compositor compositor_;
    Relations relations_;
    MeasuredBook first_;
};

} // namespace tabook
