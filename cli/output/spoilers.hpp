// Tells the author how a numbering prints.
#pragma once

#include "cli/output/report.hpp"
#include "formats/compose/job.hpp"
#include "shuffler/score.hpp"

#include <functional>

namespace tabook {

/// The mean, always to a tenth of a page.
std::string leafing_of(const Score& score);
/// "146 pages, 3 spoilers, mean leafing 8.2 pages".
std::string describe(const Score& score);
Report::Facts facts_of(const Score& score);

/// A note for each spoiler, with its numbers, pages and source lines. `hint_for` says what to do about it.
void list_spoilers(const Job& job, const Numbers& numbers, const Score& score,
                   const std::function<std::string(const Relation&)>& hint_for);

} // namespace tabook
