#include "formats/pdf/layout/tuning.hpp"

#include "filter/model/graph.hpp"
#include "formats/numbering/numbering.hpp"

#include <algorithm>

namespace tabook {

Tuner::Language::Language(const Job& own, const Job& original)
    : job(own), compositor(own), origins(own.numbers.size()) {
    const std::vector<std::size_t> order = reading_order(own.numbers);
    const std::vector<std::size_t> original_order = reading_order(original.numbers);
    for (std::size_t rank = 0; rank < order.size(); ++rank) origins[order[rank]] = original_order[rank];
}

MeasuredBook Tuner::Language::measure(const Numbers& numbers) {
    Numbers own;
    for (const std::size_t origin : origins) own.push_back(numbers[origin]);
    Diagnostics said_already;
    MeasuredBook book = measured(
        own == job.numbers ? lay_out(job, compositor)
                           : lay_out({job.book, job.sources, own, job.wording, job.theme, said_already}, compositor));
    std::vector<Galley> sections(origins.size());
    for (std::size_t i = 0; i < origins.size(); ++i) sections[origins[i]] = std::move(book.sections[i]);
    book.sections = std::move(sections);
    return book;
}

Tuner::Tuner(const Job& job, std::span<const Job> translations) : job_(job), relations_({}, {}) {
    languages_.emplace_back(job, job);
    for (const Job& translation : translations) languages_.emplace_back(translation, job);
    relations_ = all_relations();
    for (Language& language : languages_) first_.push_back(language.measure(job.numbers));
}

/// A link that only one language has keeps its two sections apart in all.
Relations Tuner::all_relations() const {
    Relations::Lists links(job_.numbers.size());
    Relations::Lists apart(job_.numbers.size());
    for (const Language& language : languages_) {
        const auto add = [&](Relations::Lists& lists, std::size_t from, const std::vector<std::size_t>& others) {
            std::vector<std::size_t>& list = lists[language.origins[from]];
            const std::set known(list.begin(), list.end());
            for (const std::size_t other : others)
                if (!known.contains(language.origins[other])) list.push_back(language.origins[other]);
        };
        const Graph graph = graph_of(language.job.book, Edition::print);
        for (std::size_t i = 0; i < graph.size(); ++i) {
            add(links, i, graph[i]);
            add(apart, i, language.job.book.sections[i].apart);
        }
    }
    return {std::move(links), apart};
}

std::vector<MeasuredBook> Tuner::measure(const Numbers& numbers) {
    std::vector<MeasuredBook> books;
    for (Language& language : languages_) {
        // Only riddles word themselves, and mark headings, by the numbers.
        const bool same =
            numbers == job_.numbers ||
            std::ranges::none_of(language.job.book.sections, [](const Section& each) { return !each.riddles.empty(); });
        books.push_back(same ? first_[books.size()] : language.measure(numbers));
    }
    return books;
}

std::vector<Score> Tuner::scores_of(const Numbers& numbers) {
    std::vector<Score> scores;
    for (const MeasuredBook& book : measure(numbers)) scores.push_back(score(book, relations_, numbers));
    return scores;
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
        const std::vector<MeasuredBook> books = measure(numbers);
        Score result = score(books, relations_, numbers);
        const bool confirmed = result.spoilers.size() <= expected;
        if (home != nullptr ? result.spoilers.size() < to_beat.spoilers.size() : result.beats(to_beat)) {
            best = numbers;
            to_beat = std::move(result);
        }
        if (confirmed || round == most_rounds) return best;
        numbers = search_gently({books, relations_, deck, seed ^ round}, numbers, home != nullptr ? *home : numbers);
        expected = score(books, relations_, numbers).spoilers.size();
    }
}

} // namespace tabook
