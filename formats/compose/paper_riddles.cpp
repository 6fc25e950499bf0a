#include "formats/compose/paper_riddles.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/answer.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <span>

namespace tabook {
namespace {

/// A sum that the riddle accepts, and the section that it must lead to.
struct Total {
    long long sum;
    std::size_t target;
};

/// What a riddle's right answers come to, by one way of counting their letters.
struct Sums {
    Twice twice = Twice::none;
    std::vector<Total> totals{}; // one for each section that they land on
    std::vector<const Spelling*> sumless{};
    long long least = LLONG_MAX;
    bool numeric = true;
    std::string obstacle{}; // why arithmetic cannot serve, if it cannot
};

long long sum_of(std::span<const long long> values) { return std::accumulate(values.begin(), values.end(), 0LL); }

std::span<const long long> counted_again(std::span<const long long> letters, Twice twice) {
    switch (twice) {
    case Twice::none: break;
    case Twice::first: return letters.first(1);
    case Twice::last: return letters.last(1);
    case Twice::last_two: return letters.last(std::min<std::size_t>(2, letters.size()));
    }
    return {};
}

class Planner {
  public:
    explicit Planner(const Job& job)
        : job_(job), order_(reading_order(job.numbers)), alphabet_(job.wording.alphabet()) {
        plan_.top = job.numbers[order_.back()];
        plan_.marks.resize(order_.size());
        section_at_.resize(static_cast<std::size_t>(plan_.top) + 1, npos);
        for (const std::size_t section : order_) section_at_[static_cast<std::size_t>(job.numbers[section])] = section;
    }

    PaperPlan run(Edition edition) && {
        for (std::size_t i = 0; i < order_.size(); ++i)
            if (const Riddle* riddle = riddle_in(job_.book.sections[i], edition)) add(i, *riddle);
        for (auto& marks : plan_.marks)
            std::ranges::stable_sort(marks, {}, [&](const Mark& mark) { return job_.numbers[mark.from]; });
        return std::move(plan_);
    }

  private:
    [[nodiscard]] int wrapped(long long total) const {
        return static_cast<int>(((total - 1) % plan_.top + plan_.top) % plan_.top) + 1;
    }
    [[nodiscard]] std::size_t section_at(long long total) const {
        return section_at_[static_cast<std::size_t>(wrapped(total))];
    }

    void add(std::size_t section, const Riddle& riddle) {
        const Sums sums = choose_sums(riddle);
        PaperRiddle& paper = plan_.riddles.emplace_back(PaperRiddle{.section = section, .twice = sums.twice});
        const std::string obstacle = job_.book.settings.numbers ? sums.obstacle : "the sections show no numbers";
        if (obstacle.empty()) paper.constant = choose_constant(sums, section);
        if (!paper.constant) {
            job_.diagnostics.add(
                Problem::paper_solution, riddle.place,
                cat("on paper this riddle has a solution at the back, as ",
                    obstacle.empty() ? "no constant brings all its totals to other sections" : obstacle),
                !job_.book.settings.numbers ? "let them show their numbers, or leave the riddle as it is"
                : obstacle.empty()          ? "close the holes in the numbers, or give it fewer spellings"
                : sums.numeric
                    ? "choose numbers that lie close together, or give the riddle one outcome"
                    : "give each outcome a spelling of letters alone or digits alone, with a sum of its own");
            return;
        }
        paper.numeric = sums.numeric;
        for (const Spelling* wrong : mistaken(riddle, sums))
            job_.diagnostics.add(
                Problem::same_sum, wrong->place,
                cat("on paper ", quote(wrong->text), " comes to the same section as a right answer"),
                "readers who try it will be told that it is right; reword the question, or remove this line");
        for (const Spelling* spelling : sums.sumless)
            job_.diagnostics.add(Problem::no_sum, spelling->place,
                                 cat(quote(spelling->text), " has no sum, and is left out on paper"),
                                 "only letters alone, or digits alone, can be added up");
        for (const Total& total : sums.totals) {
            paper.wraps = paper.wraps || total.sum + *paper.constant > plan_.top;
            plan_.marks[section_at(total.sum + *paper.constant)].push_back({section, total.target});
        }
    }

    /// The wrong answers that the author has foreseen, and whose sums lead where a right one does.
    [[nodiscard]] std::vector<const Spelling*> mistaken(const Riddle& riddle, const Sums& sums) const {
        std::vector<const Spelling*> wrong;
        for (const Answer& answer : riddle.answers)
            for (const Spelling& spelling : answer.spellings)
                if (const auto sum = letter_sum(spelling.text, alphabet_, sums.twice); sum && answer.reply)
                    if (std::ranges::any_of(sums.totals,
                                            [&](const Total& total) { return wrapped(total.sum) == wrapped(*sum); }))
                        wrong.push_back(&spelling);
        return wrong;
    }

    /// Letters count twice only where that keeps a wrong answer from passing for a right one.
    [[nodiscard]] Sums choose_sums(const Riddle& riddle) const {
        Sums plain = sums_of(riddle, Twice::none);
        if (!plain.obstacle.empty() || mistaken(riddle, plain).empty()) return plain;
        for (const Twice twice : {Twice::first, Twice::last, Twice::last_two})
            if (Sums sums = sums_of(riddle, twice); sums.obstacle.empty() && mistaken(riddle, sums).empty())
                return sums;
        return plain;
    }

    [[nodiscard]] Sums sums_of(const Riddle& riddle, Twice twice) const {
        Sums sums{twice};
        const auto failed = [&](std::string obstacle) {
            return Sums{.numeric = sums.numeric, .obstacle = std::move(obstacle)};
        };
        // Ten subtractions; but in a book of a few sections, as many as the sums of words can need.
        const long long widest = std::max(10LL * plan_.top, 200LL);
        for (const Answer& answer : riddle.answers)
            for (const Spelling& spelling : answer.spellings) {
                const auto sum = letter_sum(spelling.text, alphabet_, twice);
                if (!sum && !answer.reply) sums.sumless.push_back(&spelling);
                if (!sum || answer.reply) continue;
                sums.least = std::min(sums.least, *sum);
                sums.numeric = sums.numeric && std::ranges::all_of(spelling.normal, is_digit);
                const auto same = std::ranges::find(sums.totals, wrapped(*sum),
                                                    [&](const Total& total) { return wrapped(total.sum); });
                if (same == sums.totals.end())
                    sums.totals.push_back({*sum, answer.target});
                else if (same->target != answer.target)
                    return failed("two of its outcomes come to one number");
                else
                    same->sum = std::max(same->sum, *sum);
            }
        for (const Answer& answer : riddle.answers)
            if (!answer.reply && std::ranges::find(sums.totals, answer.target, &Total::target) == sums.totals.end())
                return failed(cat("no answer that leads to ", quote(answer.target_name), " has a sum"));
        if (std::ranges::any_of(sums.totals, [&](const Total& total) { return total.sum - sums.least > widest; }))
            return failed("its answers lie too far apart for a reader to subtract the difference");
        return sums;
    }

    /// How much a constant gives away; nothing if it cannot be used at all.
    [[nodiscard]] std::optional<long long> cost_of(const Sums& sums, long long constant, std::size_t riddle) const {
        const int beside = std::clamp(static_cast<int>(order_.size()) / 12, 1, 8); // about a spread
        const auto nearness = [&](int number, std::size_t section) {
            return std::max(0, beside + 1 - std::abs(number - job_.numbers[section]));
        };
        long long cost = 0;
        for (const Total& total : sums.totals) {
            const std::size_t landing = section_at(total.sum + constant);
            if (landing == npos || landing == riddle) return std::nullopt;
            const int number = job_.numbers[landing];
            if (landing != total.target) cost += nearness(number, riddle);
            // A reader who is only passed on from the winning section would see how the book ends.
            if (landing != total.target && job_.book.sections[landing].fate == Section::Fate::victory)
                cost += 4LL * beside;
            for (const Total& other : sums.totals)
                if (other.target != total.target) cost += 4LL * nearness(number, other.target);
        }
        return cost;
    }

    /// By preference the first answer lands on its own section. Other landings are tried all over the book.
    [[nodiscard]] std::optional<long long> choose_constant(const Sums& sums, std::size_t riddle) const {
        const std::size_t tries =
            std::min(order_.size(), 4'000'000 / (sums.totals.size() * sums.totals.size()) / (1 + order_.size() / 1000));
        std::size_t step = order_.size() * 5 / 13 + 1;
        while (std::gcd(step, order_.size()) != 1) ++step;
        std::optional<long long> best;
        long long least = LLONG_MAX;
        for (std::size_t i = 0; i <= tries && least > 0; ++i) {
            const std::size_t landing = i == 0 ? sums.totals[0].target : order_[(riddle + i * step) % order_.size()];
            const long long constant = job_.numbers[landing] - sums.totals[0].sum;
            if (const auto cost = cost_of(sums, constant, riddle); cost && *cost < least) {
                least = *cost;
                best = constant;
            }
        }
        // No right answer may come to less than 1; the way back from beyond the last section is in the riddle.
        if (best && sums.least + *best < 1) *best += wrapped(sums.least + *best) - (sums.least + *best);
        return best;
    }

    const Job& job_;
    std::vector<std::size_t> order_;
    std::u32string alphabet_;
    std::vector<std::size_t> section_at_;
    PaperPlan plan_;
};

} // namespace

std::optional<long long> letter_sum(std::string_view answer, std::u32string_view alphabet, Twice twice) {
    const std::string folded = nfc(lower_case(nfkc(answer)));
    std::vector<long long> values;
    bool digits = false;
    for (const char32_t c : code_points(folded)) {
        digits = digits || is_number(c);
        if (is_number(c) || is_mark(c) || u_ispunct(static_cast<UChar32>(c)) != 0 ||
            u_isUWhiteSpace(static_cast<UChar32>(c)) != 0)
            continue;
        for (const char32_t letter : alphabet.find(c) != npos
                                         ? std::u32string{c}
                                         : code_points(plain_letters(normalise_answer(utf8(c), false)))) {
            if (alphabet.find(letter) == npos) return std::nullopt;
            values.push_back(static_cast<long long>(alphabet.find(letter)) + 1);
        }
    }
    if (!digits && values.empty()) return std::nullopt;
    if (!digits) return sum_of(values) + sum_of(counted_again(values, twice));
    // What the site keeps of it must be digits alone: not "-5", "3.14" or "3rd".
    const std::string normal = normalise_answer(answer, false);
    return std::ranges::all_of(normal, is_digit) && normal.size() <= 9 ? parse_integer(normal) : std::nullopt;
}

PaperPlan plan_riddles(const Job& job, Edition edition) { return Planner(job).run(edition); }

} // namespace tabook
