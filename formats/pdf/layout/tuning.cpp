#include "formats/pdf/layout/tuning.hpp"

#include "formats/numbering/numbering.hpp"

#include <algorithm>

namespace tabook {

Tuner::Tuner(const Job& job)
    : job_(job), compositor_(job), relations_(relations_of(job.book)), first_(measured(lay_out(job, compositor_))) {}

MeasuredBook Tuner::measure(const Numbers& numbers) {
    // Only riddles word themselves, and mark headings, by the numbers.
    if (numbers == job_.numbers ||
        std::ranges::none_of(job_.book.sections, [](const Section& each) { return !each.riddles.empty(); }))
        return first_;
    Diagnostics said_already;
    return measured(lay_out({job_.book, job_.sources, numbers, job_.wording, job_.theme, said_already}, compositor_));
}

Score Tuner::score_of(const Numbers& numbers) { return score(measure(numbers), relations_, numbers); }

Score Tuner::estimate(const Numbers& numbers) const { return score(first_, relations_, numbers); }

Numbers Tuner::search(const Numbers* home, const Progress& progress) {
    constexpr int most_rounds = 8;
    const Deck deck = deck_of(job_.book);
    const int seed = job_.book.settings.seed;
    Numbers best = job_.numbers;
    Score to_beat = estimate(best);
    Numbers numbers = home != nullptr ? search_gently({first_, relations_, deck, seed, progress}, best, *home)
                                      : search_afresh({first_, relations_, deck, seed, progress}, best);
    std::size_t expected = estimate(numbers).spoilers.size();
    // New numbers move the marks, which may move the pages: confirm on the final layout, and mend what that spoils.
    for (int round = 1;; ++round) {
        const MeasuredBook book = measure(numbers);
        Score result = score(book, relations_, numbers);
        const bool confirmed = result.spoilers.size() <= expected;
        if (home != nullptr ? result.spoilers.size() < to_beat.spoilers.size() : result.beats(to_beat)) {
            best = numbers;
            to_beat = std::move(result);
        }
        if (confirmed || round == most_rounds) return best;
        numbers = search_gently({book, relations_, deck, seed ^ round}, numbers, home != nullptr ? *home : numbers);
        expected = score(book, relations_, numbers).spoilers.size();
    }
}

} // namespace tabook
