// What the printed sheet explains: the scores' bounds, the kinds' limits, the dice, and what a hero brings along.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/compose/rule_words.hpp"

namespace tabook {

/// Each gives paragraphs, or none.
Nodes carrying_notes(const Job& job);
Nodes sheet_notes(const Job& job, Edition edition, const RuleWords& words);

} // namespace tabook
