// Riddles without a computer: the sum of an answer's letters, plus a constant, is a section's number.
#pragma once

#include "formats/compose/job.hpp"

namespace tabook {

/// The letters that count twice, where plain sums would not tell a wrong answer from a right one.
enum class Twice { none, first, last, last_two };

/// The sum of an answer as it is written, by a lower-case alphabet. Nothing if it has none, as "3rd".
std::optional<long long> letter_sum(std::string_view answer, std::u32string_view alphabet, Twice twice = Twice::none);

struct PaperRiddle {
    std::size_t section = 0;
    std::optional<long long> constant{}; // none: the riddle has a solution at the back instead
    bool wraps = false;                  // a right answer's total passes the last section
    bool numeric = false;                // all its answers are numbers
    Twice twice = Twice::none;
};

/// On the heading that a right answer reaches: "From 88", or "From 88: turn to 212" if `to` is another section.
struct Mark {
    std::size_t from = 0;
    std::size_t to = 0;
};

struct PaperPlan {
    std::vector<PaperRiddle> riddles{};     // in source order
    std::vector<std::vector<Mark>> marks{}; // by section
    int top = 0;                            // the highest number
};

PaperPlan plan_riddles(const Job& job, Edition edition);

} // namespace tabook
